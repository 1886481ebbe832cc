import Foundation
import Platform
import Synchronization

/// A shell command on a real pseudo-terminal, with a model of what the screen shows.
package final class PseudoTerminal: Sendable {
  private let master: Int32
  private let slave: Int32
  private let screen: Mutex<Screen>
  private let status = Mutex(Int32?.none)
  private let originalModes: [tcflag_t]
  private let folder: Folder
  private let pidFile: String

  package init(_ command: String = "transit", in folder: Folder, columns: Int = 120, rows: Int = 40) throws {
    var (master, slave, name) = (Int32(0), Int32(0), [CChar](repeating: 0, count: 128))
    var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&master, &slave, &name, nil, &size) == 0 else { throw SystemError("open", "a pseudo-terminal") }
    for end in [master, slave] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    (self.master, self.slave, self.folder) = (master, slave, folder)
    screen = Mutex(Screen(columns: columns, rows: rows))
    originalModes = Self.modes(of: slave)
    let device = String(decoding: name.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    pidFile = "pid-\(UUID().uuidString)"
    let script = "echo $$ >'\(folder.sandbox.root)/\(pidFile)'; exec <\(device) >\(device) 2>&1; exec \(command)"
    Thread.detachNewThread { [weak self] in
      let result = try? folder.with(["TERM": "xterm-256color"]).attempt("sh", "-c", script)
      self?.status.withLock { $0 = result?.status ?? -1 }
    }
  }

  deinit {
    if status.withLock({ $0 }) == nil, let process = try? process() { kill(process, SIGKILL) }
    close(master)
    close(slave)
  }

  package func process() throws -> pid_t {
    guard let id = pid_t(try folder.sandbox.top.read(pidFile).dropLast()) else { throw SystemError("read", pidFile) }
    return id
  }

  package var text: String { screen.withLock { $0.text } }

  /// Whether the line discipline and every mode that a program can switch on are as they were at the start.
  package var isRestored: Bool { Self.modes(of: slave) == originalModes && screen.withLock { $0.isPlain } }

  package func type(_ keys: String) { _ = write(master, keys, keys.utf8.count) }

  /// Presses the main button at the first point, moves through the others and lets go.
  package func drag(through points: [(x: Int, y: Int)]) {
    let codes = points.enumerated().map { "\u{1B}[<\($0 == 0 ? 0 : 32);\($1.x + 1);\($1.y + 1)M" }
    type(codes.joined() + points.suffix(1).map { "\u{1B}[<0;\($0.x + 1);\($0.y + 1)m" }.joined())
  }

  /// Waits until the screen shows `text`, and returns where.
  @discardableResult
  package func find(_ text: String) throws -> (x: Int, y: Int) {
    try wait(for: "\"\(text)\"") { screen.withLock { $0.position(of: text) } }
  }

  package func waitUntil(_ what: String, _ holds: () throws -> Bool) throws {
    _ = try wait(for: what) { try holds() ? true : nil }
  }

  package func exitStatus() throws -> Int32 {
    let result = try wait(for: "the end") { status.withLock { $0 } }
    while receive(within: 0) {}
    return result
  }

  package func hasOutput(within milliseconds: Int32) -> Bool {
    var request = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }

  /// Takes in output, waiting so many milliseconds for it. Returns whether there was any.
  @discardableResult
  package func receive(within milliseconds: Int32) -> Bool {
    guard hasOutput(within: milliseconds) else { return false }
    let bytes = [UInt8](unsafeUninitializedCapacity: 1 << 16) { $1 = max(0, read(master, $0.baseAddress, 1 << 16)) }
    screen.withLock { $0.receive(bytes) }
    return !bytes.isEmpty
  }

  /// The deadline only ends a test that would otherwise hang.
  private func wait<Value>(for what: String, _ look: () throws -> Value?) throws -> Value {
    let deadline = Deadline(after: .seconds(120))
    while !deadline.hasPassed {
      if let value = try look() { return value }
      receive(within: 50)
    }
    throw Folder.Failure(description: "Waited in vain for \(what). The screen:\n\(text)")
  }

  private static func modes(of terminal: Int32) -> [tcflag_t] {
    var modes = termios()
    tcgetattr(terminal, &modes)
    return [modes.c_iflag, modes.c_oflag, modes.c_lflag]
  }
}
