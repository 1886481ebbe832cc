import JSONText
import TestSupport
import Testing
import UnicodeText

@Suite struct LongTextTests {
  @Test func aLongNeedleIsFoundWhereItFirstIs() {
    // Nearly all bytes are the same, so that the needle almost matches in many places.
    let alphabet = [UInt8](repeating: 1, count: 40) + [2]
    for seed in 1...200 {
      var random = SeededRandom(seed: seed)
      let text = (0..<400).map { _ in random.pick(alphabet) }
      let start = random.pick(Array(0..<300))
      let needle = Array(text[start..<start + 70]) + [random.pick([1, 2])]
      let found = text.withUnsafeBytes { $0.offset(of: needle) }
      #expect(found == text.firstRange(of: needle)?.lowerBound, "seed \(seed)")
    }
  }

  @Test func aRunOfMarksIsBrokenAndNothingElseChanges() {
    let most = "a" + String(repeating: "\u{301}\u{323}", count: 100)
    #expect(Array(most.withShortMarkRuns.utf8) == Array(most.utf8))

    let endless = "a" + String(repeating: "\u{301}\u{323}", count: 1000)
    let broken = endless.withShortMarkRuns
    #expect(endless.hasTooManyMarksInARow)
    #expect(!broken.hasTooManyMarksInARow)
    #expect(broken.unicodeScalars.filter { $0 != "\u{34F}" }.elementsEqual(endless.unicodeScalars))
    #expect(endless.searchFolded == "a")
  }

  @Test func theParserStopsAtItsLimits() throws {
    let bytes = Array(#"["abc", [1]]"#.utf8)
    #expect(try JSONParser(bytes, maximumDepth: 9, maximumValues: 4, maximumStringBytes: 3).value().items?.count == 2)
    let tooMany = #expect(throws: JSONParser.Failure.self) {
      try JSONParser(bytes, maximumDepth: 9, maximumValues: 3).value()
    }
    #expect(tooMany?.limit == .values)
    let tooLong = #expect(throws: JSONParser.Failure.self) {
      try JSONParser(bytes, maximumDepth: 9, maximumStringBytes: 2).value()
    }
    #expect(tooLong?.limit == .stringBytes)

    let marks = Array(("\"a" + String(repeating: #"\u0301"#, count: 201) + "\"").utf8)
    #expect(throws: JSONParser.Failure.self) { try JSONParser(marks, maximumDepth: 9).value() }
    #expect(try JSONParser(marks, maximumDepth: 9, allowsAnyMarks: true).value().string?.unicodeScalars.count == 202)
  }
}
