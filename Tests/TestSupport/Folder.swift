import Foundation
import Platform

/// A folder in a sandbox, in which programs are run and files read and written.
package struct Folder: Sendable {
  /// A program that was expected to succeed and did not.
  package struct Failure: Error, CustomStringConvertible {
    package let description: String

    package init(description: String) { self.description = description }
  }

  package let sandbox: Sandbox
  package let path: FilePath
  private var variables: [String: String] = [:]
  private var input: [UInt8]?

  init(sandbox: Sandbox, path: FilePath) {
    self.sandbox = sandbox
    self.path = path
  }

  package subscript(name: String) -> Folder { Folder(sandbox: sandbox, path: path.appending(name)) }

  package var environment: Environment { sandbox.environment.setting(variables) }

  package func with(_ more: [String: String]) -> Folder {
    var copy = self
    copy.variables.merge(more) { _, new in new }
    return copy
  }

  package func with(input bytes: some Sequence<UInt8>) -> Folder {
    var copy = self
    copy.input = Array(bytes)
    return copy
  }

  /// The folder with Transit's and git's clocks at a time such as `2030-01-01T10:00:00Z`.
  package func at(_ time: String) -> Folder {
    with(["TRANSIT_NOW": time, "GIT_AUTHOR_DATE": time, "GIT_COMMITTER_DATE": time])
  }

  /// The repository with a git in front of the real one, which first runs these shell commands.
  package func withGit(thatFirstRuns script: String) throws -> Folder {
    let real = try shell("command -v git").text.split(separator: "\n")[0]
    try write("../wrapper/git", "#!/bin/sh\n\(script)\nexec '\(real)' \"$@\"\n", executable: true)
    return with(["PATH": "\(sandbox.root)/wrapper:\(environment["PATH"] ?? "")"])
  }

  // MARK: Programs

  /// Runs a program here, whether or not it succeeds.
  ///
  /// It throws if this folder is missing or the program hangs, so that neither can pass for an expected failure.
  package func attempt(_ arguments: [String]) throws -> Subprocess.Result {
    try checkThatItExists()
    let inThisFolder = ["sh", "-c", #"cd "$0" && exec "$@""#, path.string]
    let process = Subprocess(
      inThisFolder + arguments, environment: environment, input: input,
      attachment: .detached(until: Deadline(after: HangGuard.limit)))
    let result = try process.run()
    guard !result.timedOut else {
      throw Failure(description: "\(arguments.joined(separator: " ")) hung: \(result.text)\(result.errorText)")
    }
    return result
  }

  package func attempt(_ arguments: String...) throws -> Subprocess.Result { try attempt(arguments) }

  /// Runs a program here, and throws unless it succeeds.
  @discardableResult
  package func run(_ arguments: [String]) throws -> Subprocess.Result {
    let result = try attempt(arguments)
    guard result.succeeded else {
      throw Failure(
        description:
          "\(arguments.joined(separator: " ")) ended with \(result.status): \(result.text)\(result.errorText)")
    }
    return result
  }

  @discardableResult
  package func transit(_ arguments: String...) throws -> Subprocess.Result { try run(["transit"] + arguments) }

  @discardableResult
  package func shell(_ script: String) throws -> Subprocess.Result { try run(["sh", "-ec", script]) }

  /// Runs a shell command on a terminal of this width, and returns what the terminal was sent. It must succeed.
  package func onTerminal(_ command: String, columns: Int = 120) throws -> String {
    let terminalType = variables["TERM"] ?? "xterm-256color"
    let script = "stty cols \(columns) rows 50; \(command)"
    let result = try with(["TERM": terminalType]).run(["script", "-qec", script, "/dev/null"])
    return result.text.replacing("\r\n", with: "\n")
  }

  /// git's output, without the last line end.
  @discardableResult
  package func git(_ arguments: [String]) throws -> String {
    try run(["git"] + arguments).text.trimmingCharacters(in: .newlines)
  }

  @discardableResult
  package func git(_ arguments: String...) throws -> String { try git(arguments) }

  /// Commits everything, and returns what the hooks said.
  @discardableResult
  package func commitAll(_ message: String, hooks: Bool = true) throws -> String {
    try git("add", "-A")
    var command = ["git"]
    if !hooks { command += ["-c", "core.hooksPath=/dev/null"] }
    command += ["commit", "-q", "--allow-empty", "-m", message]
    return try run(command).errorText
  }

  package func status() throws -> String { try git("status", "--porcelain") }

  // MARK: Tasks

  package func json<Value: Decodable>(_ type: Value.Type = Value.self, _ arguments: String...) throws -> Value {
    try run(["transit", "--json"] + arguments).decoded()
  }

  @discardableResult
  package func add(_ arguments: String...) throws -> TaskJSON {
    try run(["transit", "--json", "add"] + arguments).decoded()
  }

  package func task(_ reference: String) throws -> TaskJSON { try json(TaskJSON.self, "show", reference) }

  package func tasks() throws -> [TaskJSON] { try json([TaskJSON].self, "list", "--all") }

  /// The error of a command that is expected to fail, with its exit status.
  package func failure(_ arguments: [String]) throws -> (code: String, hint: String, status: Int32) {
    let result = try attempt(["transit", "--json"] + arguments)
    let body: FailureJSON = try result.decoded()
    return (body.error, body.hint, result.status)
  }

  package func failure(_ arguments: String...) throws -> (code: String, hint: String, status: Int32) {
    try failure(arguments)
  }

  // MARK: Files

  package func bytes(_ name: String) throws -> [UInt8] {
    guard let bytes = try FileSystem().read(path.appending(name)) else {
      throw Failure(description: "\(name) is missing")
    }
    return bytes
  }

  package func read(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }

  /// Whether a file is here. It throws if this folder itself is missing.
  package func has(_ name: String) throws -> Bool {
    try checkThatItExists()
    return try FileSystem().exists(path.appending(name))
  }

  /// Writes a file, and makes its folder if need be.
  ///
  /// - Parameter modified: The file's modification time, such as `2030-01-01T10:00:00Z`.
  package func write(_ name: String, _ text: String, executable: Bool = false, modified: String? = nil) throws {
    let time = try modified.map { Int64(try Date($0, strategy: .iso8601).timeIntervalSince1970) * 1000 }
    try FileSystem().createFolder(path.appending(name).parent)
    try FileSystem().write(
      Array(text.utf8), to: path.appending(name), permissions: executable ? 0o755 : nil, modified: time)
  }

  /// Edits a file by hand, replacing the first `old`. It throws if there is none.
  package func replace(_ old: String, with new: String, in name: String, modified: String? = nil) throws {
    let text = try read(name)
    guard text.contains(old) else { throw Failure(description: "\(name) has no \(old):\n\(text)") }
    try write(name, text.replacing(old, with: new, maxReplacements: 1), modified: modified)
  }

  /// Every file under `.transit/`, with its contents.
  package func trackerFiles() throws -> [String: [UInt8]] {
    var files: [String: [UInt8]] = [:]
    for subpath in try FileManager.default.subpathsOfDirectory(atPath: "\(path)/.transit") {
      let name = ".transit/" + subpath
      guard try FileSystem().status(of: path.appending(name))?.kind == .file else { continue }
      files[name] = try bytes(name)
    }
    return files
  }

  private func checkThatItExists() throws {
    guard try FileSystem().exists(path) else { throw Failure(description: "The folder \(path) is missing") }
  }
}

extension Subprocess.Result {
  package func decoded<Value: Decodable>() throws -> Value {
    do {
      return try JSONDecoder().decode(Value.self, from: Data(output))
    } catch {
      throw Folder.Failure(description: "Not the expected JSON (\(error)): \(text)\(errorText)")
    }
  }
}
