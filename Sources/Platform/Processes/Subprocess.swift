import Synchronization

/// A program to run to its end.
package struct Subprocess: Sendable {
  /// How the child relates to the user's terminal.
  package enum Attachment: Sendable {
    /// Its output is collected. It can still open the terminal to ask for a passphrase.
    case captured
    /// Its output is collected, and it has no terminal. It runs to its end even if this process does not.
    case apart
    /// Its output is collected, and it has no terminal to prompt on. At the deadline, it and its children are ended.
    case detached(until: Deadline?)
    /// It writes where this process does, and reads from there unless it is given input.
    case foreground
  }

  package struct Result: Sendable {
    /// The exit status, or 128 plus the signal that ended it.
    package let status: Int32
    package let output: [UInt8]
    package let errorOutput: [UInt8]
    package let timedOut: Bool

    package var succeeded: Bool { status == 0 && !timedOut }
    package var text: String { String(decoding: output, as: UTF8.self) }
    package var errorText: String { String(decoding: errorOutput, as: UTF8.self) }
  }

  private let arguments: [String]
  private let environment: Environment
  private let input: [UInt8]?
  private let attachment: Attachment

  /// The process group of the detached child now running, for a signal handler to end.
  static let detachedGroup = Atomic<pid_t>(0)
  /// Held from creating pipes until they are marked close-on-exec, so that no other thread's child inherits them.
  static let spawning = Mutex(())

  package init(
    _ arguments: [String], environment: Environment, input: [UInt8]? = nil, attachment: Attachment = .captured
  ) {
    self.arguments = arguments
    self.environment = environment
    self.input = input
    self.attachment = attachment
  }

  /// Runs the program. Throws only if it could not be started.
  package func run() throws(SystemError) -> Result {
    let child = try start()
    guard case .detached(let deadline) = attachment else { return child.finish(sending: input ?? [], until: nil) }
    Self.detachedGroup.store(child.id, ordering: .relaxed)
    defer { Self.detachedGroup.store(0, ordering: .relaxed) }
    return child.finish(sending: input ?? [], until: deadline)
  }

  /// Runs a program whose output is captured while `body` does something else. If the program says more than a pipe
  /// holds, it waits for `body`.
  package func run<Value>(during body: () throws -> Value) throws -> (Result, Value) {
    let child = try start()
    let outcome = Swift.Result { try body() }
    // The child is waited for even if `body` has thrown.
    let result = child.finish(sending: input ?? [], until: nil)
    return (result, try outcome.get())
  }

  private var capturesOutput: Bool {
    switch attachment {
    case .captured, .apart, .detached: true
    case .foreground: false
    }
  }

  private var hasOwnSession: Bool {
    switch attachment {
    case .apart, .detached: true
    case .captured, .foreground: false
    }
  }

  private func start() throws(SystemError) -> ChildProcess {
    let name = arguments.first ?? ""
    guard let program = environment.locate(name) else { throw SystemError("run", name, code: ENOENT) }
    var actions = Libc.emptyFileActions()
    posix_spawn_file_actions_init(&actions)
    var attributes = makeAttributes()
    let argumentList = arguments.map { strdup($0) } + [nil]
    let variableList = environment.assignments.map { strdup($0) } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for pointer in argumentList + variableList { free(pointer) }
    }

    Self.spawning._unsafeLock()
    defer { Self.spawning._unsafeUnlock() }
    var inputPipe: Pipe?
    if capturesOutput || input != nil {
      let pipe = try Pipe()
      posix_spawn_file_actions_adddup2(&actions, pipe.reader.number, STDIN_FILENO)
      inputPipe = pipe
    }
    var outputPipes: [Pipe] = []
    // The writing ends must stay open until the child has them.
    defer { withExtendedLifetime(outputPipes) {} }
    if capturesOutput {
      for stream in [STDOUT_FILENO, STDERR_FILENO] {
        let pipe = try Pipe()
        posix_spawn_file_actions_adddup2(&actions, pipe.writer.number, stream)
        outputPipes.append(pipe)
      }
    }

    var id = pid_t()
    let status = posix_spawn(&id, program.string, &actions, &attributes, argumentList, variableList)
    guard status == 0 else { throw SystemError("run", name, code: status) }
    return ChildProcess(id: id, input: inputPipe, outputs: outputPipes.map(\.reader))
  }

  /// Attributes by which the child does not inherit the signals that this process blocks or ignores. The caller
  /// destroys them.
  private func makeAttributes() -> Libc.SpawnAttributes {
    var attributes = Libc.emptySpawnAttributes()
    posix_spawnattr_init(&attributes)

    var blocked = sigset_t()
    sigemptyset(&blocked)
    posix_spawnattr_setsigmask(&attributes, &blocked)

    var reset = sigset_t()
    sigemptyset(&reset)
    for number in [SIGPIPE, SIGINT, SIGTERM, SIGXFSZ] { sigaddset(&reset, number) }
    posix_spawnattr_setsigdefault(&attributes, &reset)

    var flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK
    if hasOwnSession { flags |= Libc.spawnInNewSession }
    posix_spawnattr_setflags(&attributes, Int16(flags))
    return attributes
  }
}
