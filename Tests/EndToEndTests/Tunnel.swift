import TestSupport

/// A stand-in for ssh, through which a clone reaches its remote. It counts the connections.
struct Tunnel {
  enum Behavior {
    case connect
    /// It fails unless it has a terminal on which to ask.
    case askForPassphrase
    /// It never answers. Unless it is killed, it ends only when the test's sandbox is deleted.
    case hang
  }

  private let top: Folder

  /// Makes the clone use a tunnel that has had no connections yet.
  @discardableResult
  init(for clone: Folder, _ behavior: Behavior) throws {
    top = clone.sandbox.top
    let script = """
      #!/bin/sh
      top='\(top.path)'
      echo "$2" >> "$top/connections"
      \(Self.commands(for: behavior))

      """
    try top.write("bin/tunnel", script, executable: true)
    try top.write("connections", "")
    try clone.git("config", "core.sshCommand", "tunnel")
    try clone.git("config", "ssh.variant", "simple")
    try clone.git("remote", "set-url", "origin", "localhost:\(clone.sandbox.origin.path)")
  }

  func connectionCount() throws -> Int { try top.read("connections").count { $0 == "\n" } }

  /// Whether a connection got as far as hanging.
  func hasHung() throws -> Bool { try top.has("hanging-pid") }

  /// Whether the process that hung is gone. It throws if none hung.
  func hangingProcessHasEnded() throws -> Bool {
    let text = try top.read("hanging-pid")
    guard let pid = Int(text) else { throw Folder.Failure(description: "\"\(text)\" is not a process id.") }
    // Listing every process makes ps succeed whether or not this one is among them.
    let processes = try top.run(["ps", "-A", "-o", "pid=", "-o", "stat="]).text.split(separator: "\n")
    for process in processes {
      let columns = process.split(separator: " ")
      guard Int(columns[0]) == pid else { continue }
      let isZombie = columns[1].hasPrefix("Z")
      return isZombie
    }
    return true
  }

  /// git gives the command for the remote as the second argument.
  private static func commands(for behavior: Behavior) -> String {
    switch behavior {
    case .connect:
      #"eval "$2""#
    case .askForPassphrase:
      """
      printf 'Passphrase: ' > /dev/tty || exit 255
      eval "$2"
      """
    case .hang:
      """
      printf %s $$ > "$top/new-pid"
      mv "$top/new-pid" "$top/hanging-pid"
      while [ -d "$top" ]; do sleep 1; done
      """
    }
  }
}
