import Testing
import TransitModel

@Suite struct LongCommitMessageTests {
  @Test func aHedgeReachesAcrossAnyNumberOfKeywords() {
    let keywords = String(repeating: "fix ", count: 20_000)
    #expect(CommitMessage(keywords + "T-1").closes == [.number(1)])
    #expect(CommitMessage("not " + keywords + "T-1").closes.isEmpty)
    #expect(CommitMessage("not\n\n" + keywords + "T-1").closes == [.number(1)])
  }

  @Test func eachOfManyReferencesIsClosedOnce() {
    let list = (1...10_000).map { "T-\($0)" }.joined(separator: ", ")
    #expect(CommitMessage("Closes \(list)\nFixes \(list)").closes == (1...10_000).map { .number($0) })
  }

  @Test func dashesAfterAReferenceAreNoPartOfIt() {
    #expect(CommitMessage("Fixes T-7" + String(repeating: "-", count: 50_000)).closes == [.number(7)])
  }

  @Test func aMentionIsFoundInSquashesOfSquashes() {
    let levels = (0..<200).map { level in
      let indent = String(repeating: "    ", count: level)
      return "\(indent)Squashed commit of the following:\n\(indent)commit \(String(repeating: "a", count: 40))\n"
    }
    let message = CommitMessage(levels.joined() + String(repeating: "    ", count: 200) + "Fixes T-3")
    #expect(message.mentions == [.number(3)])
    #expect(message.closes.isEmpty)
  }
}
