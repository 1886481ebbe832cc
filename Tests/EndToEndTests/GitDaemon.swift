import TestSupport

/// A real `git daemon` on loopback, which serves the repositories of a sandbox.
struct GitDaemon {
  private let top: Folder
  let url: String

  /// Returns once the daemon is listening. A port that is taken is passed over without connecting to it.
  init(serving sandbox: Sandbox) throws {
    for _ in 0..<20 {
      let port = Int.random(in: 20_000...32_000)
      guard try Self.start(in: sandbox.top, port: port) else { continue }
      top = sandbox.top
      url = "git://127.0.0.1:\(port)"
      return
    }
    let log = try sandbox.top.read("daemon.log")
    throw Folder.Failure(description: "git daemon did not start: \(log)")
  }

  func stop() throws { try top.shell("kill $(cat daemon.pid)") }

  /// Returns true once the daemon says that it is listening, and false if it ends instead.
  private static func start(in top: Folder, port: Int) throws -> Bool {
    try top.write("daemon.log", "")
    try top.shell(
      """
      {
        "$(git --exec-path)/git-daemon" --verbose --pid-file=daemon.pid --listen=127.0.0.1 --port=\(port) \
          --export-all --enable=receive-pack --base-path='\(top.path)' || echo 'The daemon has ended'
      } >> daemon.log 2>&1 < /dev/null &
      """)
    var isListening = false
    try HangGuard.wait(for: "git daemon to listen or end") {
      let log = try top.read("daemon.log")
      isListening = log.contains("Ready to rumble")
      return isListening || log.contains("The daemon has ended")
    }
    return isListening
  }
}
