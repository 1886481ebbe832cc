import Platform
import TestSupport
import Testing

/// Before the Nth call to git, another process acts in a clone whose tracker is on its own branch.
///
/// Nothing that it does may stop the job. Every third N meets one kind of interference, in rotation, and with
/// `TRANSIT_INTERFERENCE=all` each N meets every kind.
@Suite struct TrackerBranchInterferenceTests {
  private static let taskPath = ".transit/tasks/T-1-one.md"
  private static let lateEdit = "echo 'Typed meanwhile' >> .git/transit/checkout/.transit/tasks/T-3-three.md"
  private static let scripts = Interference.allCases.map(\.script) + [lateEdit]

  @Test(arguments: ["sync", "comment 1 Hello", "list", "hook post-commit"])
  func theJobIsDoneAndNobodysWorkIsHarmed(job: String) throws {
    let top = try makeSandbox().top
    let triesAll = Environment.current["TRANSIT_INTERFERENCE"] == "all"
    var trialCount = 0
    for call in stride(from: 1, to: .max, by: triesAll ? 1 : 3) {
      for script in triesAll ? Self.scripts : [Self.scripts[trialCount % Self.scripts.count]] {
        guard try runTrial(of: job, in: top, against: script, beforeCall: call) else {
          #expect(trialCount >= 8, "the stand-in for git was used")
          return
        }
        trialCount += 1
      }
    }
  }

  /// The clone has a hand edit, a provisional task and a closing commit, and has fetched others' changes and a merge.
  private func makeSandbox() throws -> Sandbox {
    let sandbox = try Sandbox()
    let (clone, other) = try sandbox.teamWithTrackerBranch(tasks: ["One", "Two", "Three"])
    try other.pushing("transit edit 1 --name Theirs; transit edit 3 --tag theirs")
    try other.openPullRequest("unreviewed", saying: "Closes T-2")
    try sandbox.merge("unreviewed")
    try clone.shell(
      """
      git remote set-url origin ../origin.git; echo .env >> .git/info/exclude
      git switch -qc side; echo side > code.txt; git commit -qam Side
      git switch -qc work main; echo work > code.txt; echo notes > notes.txt; git add -A
      transit config sync false; transit add Four; git config transit.sync true
      git -c core.hooksPath=/dev/null commit -qm 'Closes T-1'
      echo 'Not committed' >> \(Self.taskPath); echo private > .env; echo dirty > notes.txt; git fetch -q
      """)
    return sandbox
  }

  /// Returns false if the job ended before the interference came.
  private func runTrial(of job: String, in top: Folder, against script: String, beforeCall call: Int) throws -> Bool {
    try top.shell("rm -rf trial; mkdir trial; cp -Rp a origin.git trial; git -C trial/a status -s")
    let clone = top["trial/a"]
    let origin = top["trial/origin.git"]
    let usersWork = InterferenceTrial.usersWork + "\ngit rev-parse HEAD main; git status --porcelain"
    let interferer = try Interferer(running: "\(script)\n(\(usersWork)) > ../before", in: clone, beforeCall: call)
    let result = try interferer.workTree.attempt(["transit"] + job.split(separator: " ").map(String.init))
    try clone.waitForPush()
    guard try interferer.hasActed() else { return false }

    let context: Comment = "\(script) before call \(call): \(result.text)\(result.errorText)"
    #expect(result.succeeded, context)
    #expect(try clone.shell(usersWork).text == clone.read("../before"), context)
    #expect(try clone.shell("find .git -name '*.lock' -o -name 'transit-scratch-*'").text == "", context)
    #expect(try clone.task("1").name == "Theirs", context)
    #expect(try clone.task("2").status == "done", context)

    if job == "list" || job.hasPrefix("hook") || script == Self.lateEdit { try clone.transit("sync") }
    #expect(try origin.git("show", "transit:\(Self.taskPath)").contains("Not committed"), context)
    #expect(try origin.git("grep", "-c", "displayId: 4", "transit").hasSuffix(":1"), context)
    if script == Self.lateEdit { #expect(try origin.git("grep", "Typed meanwhile", "transit") != "", context) }
    let codeBranches = "git for-each-ref refs/heads | grep -v transit$"
    #expect(try origin.shell(codeBranches).text == top["origin.git"].shell(codeBranches).text, context)
    return true
  }
}
