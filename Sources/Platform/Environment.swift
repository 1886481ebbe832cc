/// Environment variables, as a value that can be changed and handed to a child process.
package struct Environment: Sendable {
  private var variables: [String: String]

  package init(_ variables: [String: String]) { self.variables = variables }

  package static var current: Environment {
    var variables: [String: String] = [:]
    var cursor = environ
    while let entry = cursor.pointee {
      cursor += 1
      guard let equals = strchr(entry, Int32(UInt8(ascii: "="))) else { continue }
      let name = UnsafeRawBufferPointer(start: entry, count: equals - entry)
      variables[String(decoding: name, as: UTF8.self)] = String(cString: equals + 1)
    }
    return Environment(variables)
  }

  package subscript(name: String) -> String? {
    get { variables[name] }
    set { variables[name] = newValue }
  }

  package var names: [String] { variables.keys.sorted() }

  package func setting(_ changes: [String: String]) -> Environment {
    Environment(variables.merging(changes) { _, new in new })
  }

  /// Where a shell with this `PATH` would find a program.
  package func locate(_ program: String) -> FilePath? {
    let candidates =
      program.utf8.contains(UInt8(ascii: "/"))
      ? [FilePath(program)]
      : (self["PATH"] ?? "/usr/bin:/bin").split(separator: ":").map { FilePath(String($0)).appending(program) }
    return candidates.first { path in
      var status = stat()
      return stat(path.string, &status) == 0 && FileStatus(status).kind == .file && access(path.string, X_OK) == 0
    }
  }

  var assignments: [String] { variables.map { "\($0)=\($1)" } }
}
