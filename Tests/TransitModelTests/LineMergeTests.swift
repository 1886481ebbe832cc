import TestSupport
import Testing
import TransitModel

@Suite struct LineMergeTests {
  @Test(arguments: [
    ("abc", "Abc", "aBc", "ABc", false), ("abc", "aXc", "aYc", "aXc", true), ("ab", "abX", "abY", "abYX", false),
    ("abc", "ac", "aYc", "ac", true), ("abc", "aXc", "aXc", "aXc", false), ("abcd", "bcd", "abc", "bc", false),
  ])
  func changesCombineAndTheWinnerSettlesCollisions(
    base: String, winner: String, loser: String, merged: String, overwrites: Bool
  ) {
    let merge = LineMerge(base: Array(base), winner: Array(winner), loser: Array(loser))
    #expect(String(merge.lines) == merged)
    #expect(merge.overwrites == overwrites)
  }

  @Test func aSideThatChangedNothingGivesTheOther() {
    var random = SeededRandom(seed: 1)
    func randomLines() -> [Int] { (0..<random.number(0...8)).map { _ in random.number(1...4) } }
    for _ in 0..<2000 {
      let base = randomLines()
      let changed = randomLines()
      let other = randomLines()
      #expect(LineMerge(base: base, winner: changed, loser: base).lines == changed)
      #expect(LineMerge(base: base, winner: base, loser: changed).lines == changed)
      let merged = LineMerge(base: base, winner: changed, loser: other).lines
      #expect(Set(merged).isSubset(of: changed + other))
    }
  }

  @Test(arguments: ["axyZ", "aZxy", "axZy", "aZxyZ", "aZxZyZ"])
  func linesThatBothSidesHaveAddedAreNotRepeated(longer: String) {
    #expect(String(LineMerge(base: ["a"], winner: Array(longer), loser: Array("axy")).lines) == longer)
    #expect(String(LineMerge(base: ["a"], winner: Array("axy"), loser: Array(longer)).lines) == longer)
  }

  @Test func additionsThatShareOnlySomeLinesAreBothKeptWhole() {
    #expect(String(LineMerge(base: ["a"], winner: Array("aW-XY"), loser: Array("ax-y")).lines) == "ax-yW-XY")
  }
}
