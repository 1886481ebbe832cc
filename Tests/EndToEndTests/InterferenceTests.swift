import Platform
import TestSupport
import Testing

/// Before the Nth call to git, for every N, another process does something in the same work tree.
///
/// Each N meets one kind of interference, in rotation. With `TRANSIT_INTERFERENCE=all` each meets every kind.
@Suite struct InterferenceTests {
  @Test(arguments: Interference.allCases) func aSyncByMergeHarmsNobodysWork(interference: Interference) throws {
    try runTrials(of: .syncByMerge, against: interference)
  }

  @Test(arguments: Interference.allCases) func aSyncByRebaseHarmsNobodysWork(interference: Interference) throws {
    try runTrials(of: .syncByRebase, against: interference)
  }

  @Test(arguments: Interference.allCases) func aBackgroundSyncHarmsNobodysWork(interference: Interference) throws {
    try runTrials(of: .backgroundSync, against: interference)
  }

  @Test(arguments: Interference.allCases) func anAutoCommitHarmsNobodysWork(interference: Interference) throws {
    try runTrials(of: .autoCommit, against: interference)
  }

  @Test(arguments: Interference.allCases) func aFoldHarmsNobodysWork(interference: Interference) throws {
    try runTrials(of: .fold, against: interference)
  }

  /// Interferes later and later, until the job ends before the interference comes.
  private func runTrials(of job: InterferenceJob, against interference: Interference) throws {
    let sandbox = try job.makeSandbox()
    var lastCallTried = 0
    for call in try calls(thatMeet: interference) {
      let trial = try InterferenceTrial(of: job, in: sandbox, against: interference, beforeCall: call)
      guard try trial.interferer.hasActed() else { break }
      try trial.check()
      lastCallTried = call
    }
    #expect(lastCallTried > 0, "the stand-in for git was used")
  }

  private func calls(thatMeet interference: Interference) throws -> StrideTo<Int> {
    if Environment.current["TRANSIT_INTERFERENCE"] == "all" { return stride(from: 1, to: .max, by: 1) }
    let place = try #require(Interference.allCases.firstIndex(of: interference))
    return stride(from: 1 + place, to: .max, by: Interference.allCases.count)
  }
}
