import TestSupport
import Testing
import TransitModel

@Suite struct LineMergeTests {
  @Test(arguments: [
    ("abc", "Abc", "aBc", "ABc", false), ("abc", "aXc", "aYc", "aXc", true), ("ab", "abX", "abY", "abYX", false),
    ("abc", "ac", "aYc", "ac", true), ("abc", "aXc", "aXc", "aXc", false), ("abcd", "bcd", "abc", "bc", false),
  ])
  func cases(base: String, winner: String, loser: String, merged: String, overwrites: Bool) {
    let merge = LineMerge(base: Array(base), winner: Array(winner), loser: Array(loser))
    #expect(String(merge.lines) == merged)
    #expect(merge.overwrites == overwrites)
  }

  @Test func aSideThatChangedNothingGivesTheOther() {
    var random = SeededRandom(seed: 1)
    for _ in 0..<2000 {
      let texts = (0..<3).map { _ in (0..<random.number(0...8)).map { _ in random.number(1...4) } }
      #expect(LineMerge(base: texts[0], winner: texts[1], loser: texts[0]).lines == texts[1])
      #expect(LineMerge(base: texts[0], winner: texts[0], loser: texts[1]).lines == texts[1])
      #expect(Set(LineMerge(base: texts[0], winner: texts[1], loser: texts[2]).lines).isSubset(of: texts[1] + texts[2]))
    }
  }
}
