import TestSupport
import Testing

@Suite struct RemoteTests {
  private let cloneA: Folder
  private let cloneB: Folder
  private var origin: Folder { cloneA.sandbox.origin }

  init() throws { (cloneA, cloneB) = try Sandbox().team(tasks: ["One"]) }

  /// Runs `transit add Two` in a new clone whose remote never answers.
  ///
  /// A slow machine may time out before the connection is even made. The command is then tried again in another clone
  /// with a longer timeout, so the tunnel that is returned has always hung.
  private func addWhileRemoteHangs(at time: String) throws -> (clone: Folder, tunnel: Tunnel, said: String) {
    for seconds in [1, 4, 16, 64, 256] {
      let (clone, _) = try Sandbox().team(tasks: ["One"])
      let tunnel = try Tunnel(for: clone, .hang)
      try clone.transit("config", "timeout", String(seconds))
      let said = try clone.at(time).transit("add", "Two").errorText
      try clone.transit("config", "--unset", "timeout")
      if try tunnel.hasHung() { return (clone, tunnel, said) }
    }
    throw Folder.Failure(description: "Transit never connected to the remote.")
  }

  @Test func aNumberIsOneRoundTripAndReadingIsNone() throws {
    let tunnel = try Tunnel(for: cloneA, .connect)
    #expect(try cloneA.add("Two").displayId == 2)
    #expect(try tunnel.connectionCount() == 1)
    for command in [["list"], ["show", "1"], ["board"], ["doctor"], ["start", "1"]] {
      try cloneA.run(["transit"] + command)
    }
    try cloneA.commitAll("Closes T-2")
    #expect(try tunnel.connectionCount() == 1)
  }

  @Test func withSyncOffTheRemoteIsNeverTouchedUntilItIsTurnedOn() throws {
    let tunnel = try Tunnel(for: cloneA, .connect)
    try cloneA.transit("config", "sync", "off")
    #expect(try cloneA.transit("add", "Two").errorText.contains("transit.sync"))
    try cloneA.transit("init")
    try cloneA.transit("sync")
    #expect(try tunnel.connectionCount() == 0)
    #expect(try cloneA.status().isEmpty)
    try cloneA.transit("config", "transit.sync", "true")
    #expect(try cloneA.task("2").name == "Two")
    #expect(try origin.git("rev-parse", "main") == cloneA.git("rev-parse", "HEAD"))
  }

  /// The remote never answers, so a command that ends has not waited for it.
  @Test func aRemoteThatHangsStallsOneCommand() throws {
    let (clone, hanging, said) = try addWhileRemoteHangs(at: "2040-01-01T00:00:00Z")
    #expect(said.contains("timed out"))
    try HangGuard.wait(for: "the hanging process to be ended") { try hanging.hangingProcessHasEnded() }
    #expect(try hanging.connectionCount() == 1)

    let working = try Tunnel(for: clone, .connect)
    let paused = clone.at("2040-01-01T00:04:59Z")
    #expect(try paused.add("Three").displayId == nil)
    try paused.commitAll("Paused")
    #expect(try working.connectionCount() == 0)
    #expect(try paused.json(SyncJSON.self, "sync").numbered == 2)
  }

  @Test func thePauseEndsAfterFiveMinutes() throws {
    let (clone, _, _) = try addWhileRemoteHangs(at: "2040-01-01T00:00:00Z")
    try Tunnel(for: clone, .connect)
    #expect(try clone.at("2040-01-01T00:04:00Z").add("Three").displayId == nil)
    #expect(try clone.at("2040-01-01T00:05:01Z").add("Four").displayId == 4)
  }

  @Test func aRemoteThatRefusesTheRefLeavesTheTaskProvisional() throws {
    try origin.write("hooks/update", "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) exit 1 ;; esac\n", executable: true)
    let before = try cloneA.git("rev-parse", "refs/transit/counter")
    #expect(try cloneA.transit("add", "Two").errorText.contains("refused refs/transit/counter"))
    try cloneA.commitAll("Add")
    try cloneA.git("push", "-q")
    #expect(try cloneA.tasks().map(\.displayId) == [1, nil])
    #expect(try cloneA.git("rev-parse", "refs/transit/counter") == before)
  }

  @Test func aRefusalIsToldOnceInTheServersWordsAndThenBySyncAndDoctor() throws {
    let hook = "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) echo Only branches here; exit 1 ;; esac\n"
    try origin.write("hooks/update", hook, executable: true)
    #expect(try cloneA.transit("add", "Two").errorText.contains("Only branches here"))
    #expect(try cloneA.transit("add", "Three").errorText == "")
    #expect(try cloneA.commitAll("Add") == "")
    #expect(try cloneA.run(["git", "push", "-q"]).errorText == "")
    for said in [try cloneA.transit("sync").errorText, try cloneA.attempt("transit", "doctor").text] {
      for words in ["Only branches here", "stay provisional", "refs/transit/*"] { #expect(said.contains(words)) }
    }

    try origin.shell("rm hooks/update")
    #expect(try cloneA.json(SyncJSON.self, "sync").numbered == 2)
    try cloneA.add("Four", "--offline")
    #expect(try cloneA.transit("doctor").succeeded)
  }

  @Test(.enabled(if: Machine.hasScript, "needs util-linux's script")) func onlySyncOnATerminalAsksForAPassphrase()
    throws
  {
    try Tunnel(for: cloneA, .askForPassphrase)
    #expect(try !cloneA.onTerminal("transit add Two").contains("Passphrase"))
    #expect(try cloneA.tasks().map(\.displayId) == [1, nil])
    #expect(try cloneA.onTerminal("transit sync").contains("1 numbered"))
  }

  @Test func aBranchThatHasNotMovedCostsANumberNoFetch() throws {
    try cloneB.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    let tunnel = try Tunnel(for: cloneA, .connect)
    try cloneA.add("Two")
    #expect(try tunnel.connectionCount() == 2)
    try cloneA.add("Three")
    #expect(try tunnel.connectionCount() == 3)
  }

  @Test func aLostAcknowledgementCostsNothing() throws {
    // The connection dies after the ref has moved and before the remote can say so.
    try origin.write(
      "hooks/reference-transaction", "#!/bin/sh\n[ $1 != committed ] || kill -9 $PPID\n", executable: true)
    #expect(try cloneA.add("Two").displayId == 2)
    #expect(try cloneB.add("Three").displayId == 3)
    #expect(try origin.git("rev-list", "--count", "refs/transit/counter") == "3")
  }

  private func refsBesidesTheCounter(in repo: Folder) throws -> [Substring] {
    try repo.git("for-each-ref").split(separator: "\n").filter { !$0.hasSuffix("refs/transit/counter") }
  }

  @Test func takingANumberHasNoSideEffects() throws {
    let mirror = try cloneA.sandbox.repository("mirror.git", options: ["--bare"])
    try cloneB.add("Makes a fetch necessary")
    try cloneB.shell("git tag -am theirs theirs; git push -q --no-verify origin theirs main:gone")
    try cloneA.shell(
      """
      git tag -am mine mine; git update-ref refs/remotes/origin/stale HEAD
      git remote set-url --add origin '\(mirror.path)'
      for key in push.followTags fetch.prune remote.origin.mirror push.gpgSign; do git config $key true; done
      """)
    for hook in ["pre-push", "reference-transaction"] {
      try cloneA.write(".git/hooks/\(hook)", "#!/bin/sh\ntouch ../ran\n", executable: true)
    }
    let before = try [cloneA, origin, mirror].map(refsBesidesTheCounter)
    #expect(try cloneA.add("Three").displayId == 3)
    #expect(try [cloneA, origin, mirror].map(refsBesidesTheCounter) == before)
    #expect(try mirror.git("for-each-ref").isEmpty)
    #expect(try !cloneA.has(".git/FETCH_HEAD"))
    #expect(try !cloneA.has("../ran"))
  }

  @Test func aRealDaemonOnLoopback() throws {
    let daemon = try GitDaemon(serving: cloneA.sandbox)
    defer { #expect(throws: Never.self) { try daemon.stop() } }
    let clones = [cloneA, cloneB]
    for clone in clones { try clone.git("remote", "set-url", "origin", "\(daemon.url)/origin.git") }
    let added = try inParallel(6) { index in try clones[index % clones.count].add("Task \(index)") }
    #expect(added.compactMap(\.displayId).sorted() == Array(2...7))
    for clone in [cloneA, cloneB, cloneA] { try clone.transit("sync") }
    #expect(try cloneA.trackerFiles() == cloneB.trackerFiles())
    #expect(try cloneA.tasks().count == 7)
  }
}
