import Foundation
import Platform
import TestSupport
import Testing

@Suite struct RemoteTests {
  private let a: Folder
  private let b: Folder
  private var origin: Folder { a.sandbox.origin }

  init() throws { (a, b) = try Sandbox().team(tasks: ["One"]) }

  /// Makes `a` reach the remote through a stand-in for ssh, which logs each connection and then runs `script`.
  private func connect(_ script: String) throws {
    try a.sandbox.top.write(
      "bin/tunnel", "#!/bin/sh\necho \"$2\" >> '\(a.sandbox.root)/connections'\n\(script)\n", executable: true)
    try a.shell(
      "git config core.sshCommand tunnel; git config ssh.variant simple; git remote set-url origin 'localhost:\(origin.path)'"
    )
    try a.write("../connections", "")
  }

  private func connections() throws -> Int { try a.read("../connections").count { $0 == "\n" } }

  @Test func aClaimIsOneRoundTripAndReadingIsNone() throws {
    try connect(#"eval "$2""#)
    #expect(try a.add("Two").displayId == 2 && connections() == 1)
    for command in [["list"], ["show", "1"], ["board"], ["doctor"], ["start", "1"]] { try a.run(["transit"] + command) }
    try a.commitAll("Closes T-2")
    #expect(try connections() == 1)
  }

  @Test func withSyncOffTheRemoteIsNeverTouchedUntilItIsTurnedOn() throws {
    try connect(#"eval "$2""#)
    try a.transit("config", "sync", "off")
    #expect(try a.transit("add", "Two").errorText.contains("transit.sync"))
    try a.transit("init")
    try a.transit("sync")
    #expect(try connections() == 0 && a.status().isEmpty)
    try a.transit("config", "transit.sync", "true")
    #expect(try a.task("2").name == "Two" && origin.git("rev-parse", "main") == a.git("rev-parse", "HEAD"))
  }

  @Test func aRemoteThatHangsStallsOneCommand() throws {
    try connect("echo $$ > '\(a.sandbox.root)/pid'; exec sleep 600")
    try a.transit("config", "timeout", "2")
    #expect(try a.at("2040-01-01T00:00:00Z").transit("add", "Two").errorText.contains("timed out"))
    let state = try a.attempt("sh", "-c", "ps -o stat= -p $(cat ../pid)").text
    #expect(state.isEmpty || state.contains("Z"), "the hanging process is ended")
    #expect(try a.at("2040-01-01T00:04:59Z").add("Three").displayId == nil && connections() == 1)

    try a.transit("config", "--unset", "timeout")
    try connect(#"eval "$2""#)
    try a.at("2040-01-01T00:04:59Z").commitAll("Paused")
    #expect(try connections() == 0)
    #expect(try a.at("2040-01-01T00:04:59Z").json(SyncJSON.self, "sync").numbered == 2)
  }

  @Test func thePauseEndsAfterFiveMinutes() throws {
    try connect("exec sleep 600")
    try a.at("2040-01-01T00:00:00Z").shell("git -c transit.timeout=0.3 -c alias.add-task='!transit add' add-task Two")
    try connect(#"eval "$2""#)
    #expect(
      try a.at("2040-01-01T00:04:00Z").add("Three").displayId == nil
        && a.at("2040-01-01T00:05:01Z").add("Four").displayId == 4)
  }

  @Test func aRemoteThatRefusesTheRefLeavesTheTaskProvisional() throws {
    try origin.write("hooks/update", "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) exit 1 ;; esac\n", executable: true)
    let before = try a.git("rev-parse", "refs/transit/counter")
    #expect(try a.transit("add", "Two").errorText.contains("refused refs/transit/counter"))
    try a.commitAll("Add")
    try a.git("push", "-q")
    #expect(try a.tasks().map(\.displayId) == [1, nil] && a.git("rev-parse", "refs/transit/counter") == before)
  }

  @Test func aRefusalIsToldOnceInTheServersWordsAndThenBySyncAndDoctor() throws {
    let hook = "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) echo Only branches here; exit 1 ;; esac\n"
    try origin.write("hooks/update", hook, executable: true)
    #expect(try a.transit("add", "Two").errorText.contains("Only branches here"))
    #expect(try a.transit("add", "Three").errorText == "")
    #expect(try a.commitAll("Add") == "")
    #expect(try a.run(["git", "push", "-q"]).errorText == "")
    for said in [try a.transit("sync").errorText, try a.attempt("transit", "doctor").text] {
      for words in ["Only branches here", "stay provisional", "refs/transit/*"] { #expect(said.contains(words)) }
    }

    try origin.shell("rm hooks/update")
    #expect(try a.json(SyncJSON.self, "sync").numbered == 2)
    try a.add("Four", "--offline")
    #expect(try a.transit("doctor").succeeded)
  }

  @Test(.enabled(if: Machine.hasScript, "needs util-linux's script")) func onlySyncOnATerminalAsksForAPassphrase()
    throws
  {
    try connect(#"printf 'Passphrase: ' > /dev/tty || exit 255; eval "$2""#)
    #expect(try !a.onTerminal("transit add Two").contains("Passphrase"))
    #expect(try a.tasks().map(\.displayId) == [1, nil])
    #expect(try a.onTerminal("transit sync").contains("1 numbered"))
  }

  @Test func aBranchThatHasNotMovedCostsAClaimNoFetch() throws {
    try b.shell("echo theirs > code.txt; git commit -qam Theirs; git push -q")
    try connect(#"eval "$2""#)
    try a.add("Two")
    #expect(try connections() == 2)
    try a.add("Three")
    #expect(try connections() == 3)
  }

  @Test func aLostAcknowledgementCostsNothing() throws {
    // The connection dies after the ref has moved and before the remote can say so.
    try origin.write(
      "hooks/reference-transaction", "#!/bin/sh\n[ $1 != committed ] || kill -9 $PPID\n", executable: true)
    #expect(try a.add("Two").displayId == 2 && b.add("Three").displayId == 3)
    #expect(try origin.git("rev-list", "--count", "refs/transit/counter") == "3")
  }

  @Test func aClaimHasNoSideEffects() throws {
    let mirror = try a.sandbox.repository("mirror.git", options: ["--bare"])
    try b.add("Makes a fetch necessary")
    try b.shell("git tag -am theirs theirs; git push -q --no-verify origin theirs main:gone")
    try a.shell(
      """
      git tag -am mine mine; git update-ref refs/remotes/origin/stale HEAD; git remote set-url --add origin '\(mirror.path)'
      for key in push.followTags fetch.prune remote.origin.mirror push.gpgSign; do git config $key true; done
      """)
    for hook in ["pre-push", "reference-transaction"] {
      try a.write(".git/hooks/\(hook)", "#!/bin/sh\ntouch ../ran\n", executable: true)
    }
    let refs = { (repo: Folder) in
      try repo.git("for-each-ref").split(separator: "\n").filter { !$0.hasSuffix("refs/transit/counter") }
    }
    let before = try [a, origin, mirror].map(refs)
    #expect(try a.add("Three").displayId == 3)
    #expect(
      try [a, origin, mirror].map(refs) == before && mirror.git("for-each-ref").isEmpty && !a.has(".git/FETCH_HEAD")
        && !a.has("../ran"))
  }

  @Test func aRealDaemonOnLoopback() throws {
    let top = a.sandbox.top
    let daemon = try top.git("--exec-path") + "/git-daemon"
    var port = 0
    defer { _ = try? top.shell("kill $(cat daemon.pid)") }
    for _ in 0..<20 where port == 0 {
      let candidate = Int.random(in: 20_000...32_000)
      try top.run([
        daemon, "--detach", "--pid-file=\(top.path)/daemon.pid", "--listen=127.0.0.1", "--port=\(candidate)",
        "--export-all", "--enable=receive-pack", "--base-path=\(top.path)",
      ])
      for _ in 0..<50 where port == 0 {
        if try top.attempt("git", "ls-remote", "git://127.0.0.1:\(candidate)/origin.git").succeeded {
          port = candidate
        } else {
          SystemClock.sleep(for: .milliseconds(50))
        }
      }
    }
    let clones = [a, b]
    for clone in clones { try clone.git("remote", "set-url", "origin", "git://127.0.0.1:\(port)/origin.git") }
    #expect(try inParallel(6) { try clones[$0 % 2].add("Task \($0)") }.compactMap(\.displayId).sorted() == Array(2...7))
    for clone in [a, b, a] { try clone.transit("sync") }
    #expect(try a.trackerFiles() == b.trackerFiles() && a.tasks().count == 7)
  }
}
