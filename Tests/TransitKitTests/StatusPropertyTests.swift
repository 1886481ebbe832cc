import TestSupport
import Testing
import TransitKit

@Suite struct StatusPropertyTests {
  /// One walk through the statuses, asked for in every way there is, under a clock that sometimes runs backwards.
  @Test(arguments: 1...rounds("TRANSIT_STATUS_SEEDS", default: 3))
  func theRulesAreTheSameWhoeverAsks(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let repo = try Sandbox().tracker(tasks: ["Walk"])
    let path = ".transit/tasks/T-1-walk.md"
    for step in 1...25 {
      let before = try Tracker.open(in: repo).task("1")
      let oldText = try repo.read(path)
      let isSlow = step > 1 && random.chance(20)
      let time = Timestamp(seconds: 4_000_000_000 + Int64(isSlow ? -step : step) * 60)
      let here = repo.at(time.wholeSeconds)
      var status = random.pick(Status.allCases)
      switch random.number(1...5) {
      case 1: try here.transit("move", "1", status.rawValue)
      case 2: try here.transit("edit", "1", "--status", status.rawValue)
      case 3 where before.status == .abandoned:
        status = .idea
        try here.transit("restore", "1")
      case 3:
        status = .done
        try here.commitAll("Closes T-1")
      case 4 where !isSlow:
        try repo.replace(
          "status: \(before.statusName)", with: "status: \(status.rawValue)", in: path, modified: time.wholeSeconds)
      default: try Tracker.open(in: here).move(["1"], to: status)
      }
      try here.commitAll("Step \(step)")

      let after = try Tracker.open(in: repo).task("1")
      let newText = try repo.read(path)
      #expect(after.status == status, "step \(step)")
      #expect(try repo.status().isEmpty, "step \(step)")
      guard status != before.status else {
        #expect(newText == oldText, "step \(step)")
        continue
      }
      #expect(after.lastStatusChangeDate == time, "step \(step)")
      #expect(after.completionDate == (status == .done || status == .abandoned ? time : nil), "step \(step)")
      #expect(newText.contains("completionDate") == (after.completionDate != nil), "step \(step)")
      #expect(after.modificationDate == time.after(before.modificationDate), "step \(step)")
      let changedKeys = Set(oldText.split(separator: "\n")).symmetricDifference(newText.split(separator: "\n")).map {
        $0.prefix { $0 != ":" }
      }
      #expect(
        Set(changedKeys).isSubset(of: ["status", "lastStatusChangeDate", "completionDate", "modificationDate"]),
        "step \(step)")
    }
  }
}
