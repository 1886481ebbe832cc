/// Environment variables, as a value that can be changed and handed to a child process.
package struct Environment: Sendable {
  private var variables: [String: String]
  /// The exact bytes of the values that are not UTF-8, such as a name in Latin-1. A child is handed these.
  private var rawValues: [String: [UInt8]] = [:]

  package init(_ variables: [String: String]) { self.variables = variables }

  package static var current: Environment {
    var environment = Environment([:])
    var cursor = environ
    while let entry = cursor.pointee {
      cursor += 1
      guard let equals = strchr(entry, Int32(UInt8(ascii: "="))) else { continue }
      let name = UnsafeRawBufferPointer(start: entry, count: equals - entry)
      let value = UnsafeRawBufferPointer(start: equals + 1, count: strlen(equals + 1))
      environment.set(String(decoding: name, as: UTF8.self), toBytes: value)
    }
    return environment
  }

  package subscript(name: String) -> String? {
    get { variables[name] }
    set {
      variables[name] = newValue
      rawValues[name] = nil
    }
  }

  /// Sets a variable to text in any encoding.
  package mutating func set(_ name: String, toBytes bytes: some Collection<UInt8>) {
    let text = String(decoding: bytes, as: UTF8.self)
    self[name] = text
    if !text.utf8.elementsEqual(bytes) { rawValues[name] = Array(bytes) }
  }

  package var names: [String] { variables.keys.sorted() }

  package func setting(_ changes: [String: String]) -> Environment {
    var changed = self
    for (name, value) in changes { changed[name] = value }
    return changed
  }

  /// Where a shell with this `PATH` would find a program.
  package func locate(_ program: String) -> FilePath? {
    let isPath = program.utf8.contains(UInt8(ascii: "/"))
    let candidates = isPath ? [FilePath(program)] : searchPath.map { $0.appending(program) }
    return candidates.first(where: Self.isProgram)
  }

  private var searchPath: [FilePath] {
    let folders = self["PATH"] ?? "/usr/bin:/bin"
    return folders.split(separator: ":").map { FilePath(String($0)) }
  }

  /// Whether a path leads, through any links, to a file that this user may run.
  private static func isProgram(_ path: FilePath) -> Bool {
    var status = stat()
    guard stat(path.string, &status) == 0 else { return false }
    return FileStatus(status).kind == .file && access(path.string, X_OK) == 0
  }

  /// Each variable as `NAME=value`, ending in a NUL.
  var assignments: [[CChar]] {
    variables.map { name, value in
      guard let raw = rawValues[name] else { return Array("\(name)=\(value)".utf8CString) }
      let assignment = Array("\(name)=".utf8) + raw + [0]
      return assignment.map { CChar(truncatingIfNeeded: $0) }
    }
  }
}
