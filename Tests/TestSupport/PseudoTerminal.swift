import Foundation
import Platform
import Synchronization

/// A shell command on a real pseudo-terminal, with a model of what the screen shows.
package final class PseudoTerminal: Sendable {
  private let master: Int32
  private let slave: Int32
  private let screen: Mutex<Screen>
  /// How the command ended, once it has.
  private let ending = Mutex(Result<Int32, any Error>?.none)
  private let originalModes: [tcflag_t]
  private let folder: Folder
  private let pidFile: String

  package init(_ command: String = "transit", in folder: Folder, columns: Int = 120, rows: Int = 40) throws {
    let pair = try Self.openPair(columns: columns, rows: rows)
    master = pair.master
    slave = pair.slave
    self.folder = folder
    screen = Mutex(Screen(columns: columns, rows: rows))
    originalModes = Self.modes(of: pair.slave)
    pidFile = "pid-\(UUID().uuidString)"
    let script = """
      echo $$ >'\(folder.sandbox.root)/\(pidFile)'
      exec <\(pair.device) >\(pair.device) 2>&1
      exec \(command)
      """
    Thread.detachNewThread { [weak self] in
      let result = Result { try folder.with(["TERM": "xterm-256color"]).attempt("sh", "-c", script).status }
      self?.ending.withLock { $0 = result }
    }
  }

  deinit {
    let isRunning = ending.withLock { $0 == nil }
    if isRunning, let process = try? process() { kill(process, SIGKILL) }
    close(master)
    close(slave)
  }

  package func process() throws -> pid_t {
    let text = try folder.sandbox.top.read(pidFile).trimmingCharacters(in: .newlines)
    guard let id = pid_t(text) else { throw Folder.Failure(description: "\(pidFile) holds no process id.") }
    return id
  }

  package var text: String { screen.withLock { $0.text } }

  /// Whether the line discipline and every mode that a program can switch on are as they were at the start.
  package var isRestored: Bool { Self.modes(of: slave) == originalModes && screen.withLock { $0.isPlain } }

  // MARK: Input

  package func type(_ keys: String) throws {
    let count = keys.utf8.count
    guard write(master, keys, count) == count else { throw SystemError("write to", "a pseudo-terminal") }
  }

  package func click(at point: (x: Int, y: Int)) throws { try drag(through: [point]) }

  /// Presses the main button at the first point, moves through the others and lets go.
  package func drag(through points: [(x: Int, y: Int)]) throws {
    guard let first = points.first, let last = points.last else {
      throw Folder.Failure(description: "A drag needs a point.")
    }
    let press = "\u{1B}[<0;\(first.x + 1);\(first.y + 1)M"
    let moves = points.dropFirst().map { "\u{1B}[<32;\($0.x + 1);\($0.y + 1)M" }
    let release = "\u{1B}[<0;\(last.x + 1);\(last.y + 1)m"
    try type(press + moves.joined() + release)
  }

  // MARK: Waiting

  /// Waits until the screen shows `text`, and returns where. With a label, it must follow that label on its row.
  @discardableResult
  package func find(_ text: String, after label: String? = nil) throws -> (x: Int, y: Int) {
    try wait(for: "\"\(text)\"") {
      screen.withLock { $0.position(of: text, after: label) }
    }
  }

  package func waitUntil(_ what: String, _ holds: () throws -> Bool) throws {
    _ = try wait(for: what) { try holds() ? true : nil }
  }

  /// Waits for the command to end, and shows the rest of its output.
  package func exitStatus() throws -> Int32 {
    let result = try wait(for: "the end") {
      ending.withLock { $0 }
    }
    while receive(within: 0) {}
    return try result.get()
  }

  package func hasOutput(within milliseconds: Int32) -> Bool {
    var request = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }

  /// Shows the next frame, waiting so many milliseconds for output if there is none. Returns whether there was any.
  @discardableResult
  package func receive(within milliseconds: Int32) -> Bool {
    if screen.withLock({ $0.showNextFrame() }) { return true }
    guard hasOutput(within: milliseconds) else { return false }
    var buffer = [UInt8](repeating: 0, count: 65_536)
    let count = buffer.withUnsafeMutableBytes { read(master, $0.baseAddress, $0.count) }
    guard count > 0 else { return false }
    screen.withLock { screen in
      screen.receive(Array(buffer.prefix(count)))
      _ = screen.showNextFrame()
    }
    return true
  }

  /// Looks at every frame in turn, so that a test which falls behind still sees a notice that has since expired.
  private func wait<Value>(for what: String, _ look: () throws -> Value?) throws -> Value {
    let deadline = Deadline(after: HangGuard.limit)
    while !deadline.hasPassed {
      if let value = try look() { return value }
      receive(within: 50)
    }
    throw Folder.Failure(description: "Waited in vain for \(what). The screen:\n\(text)")
  }

  // MARK: The device

  private static func openPair(columns: Int, rows: Int) throws -> (master: Int32, slave: Int32, device: String) {
    var master: Int32 = 0
    var slave: Int32 = 0
    var name = [CChar](repeating: 0, count: 128)
    var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&master, &slave, &name, nil, &size) == 0 else { throw SystemError("open", "a pseudo-terminal") }
    for end in [master, slave] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    let nameBytes = name.prefix { $0 != 0 }.map(UInt8.init)
    return (master, slave, String(decoding: nameBytes, as: UTF8.self))
  }

  private static func modes(of terminal: Int32) -> [tcflag_t] {
    var modes = termios()
    tcgetattr(terminal, &modes)
    return [modes.c_iflag, modes.c_oflag, modes.c_lflag]
  }
}
