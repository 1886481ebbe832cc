import Platform
import TransitKit

/// What Transit keeps in one of the user's files. A missing file is an empty text.
protocol AgentEntry {
  func state(in text: [UInt8]) throws(TransitError) -> AgentSetup.State
  func adding(to text: [UInt8]) throws(TransitError) -> [UInt8]
  func removing(from text: [UInt8]) throws(TransitError) -> [UInt8]
}

/// Keeps Transit's entries in the files that coding agents read. Everything else in them stays byte for byte.
package struct AgentSetup {
  package enum State: String, Sendable {
    case installed, outdated, missing
  }

  package struct FileStatus: Sendable {
    package let name: String
    package let state: State
    /// Whether this call has changed the file.
    package var isChanged = false
  }

  private struct File {
    let name: String
    let path: FilePath
    let entry: any AgentEntry
    let text: [UInt8]
  }

  private let root: FilePath
  private let files: FileSystem

  /// - Parameter root: The root of the work tree that the agents work in.
  package init(root: FilePath, files: FileSystem) {
    self.root = root
    self.files = files
  }

  package func status() throws -> [FileStatus] {
    try read().map { file in FileStatus(name: file.name, state: try reading(file, file.entry.state)) }
  }

  package func install() throws -> [FileStatus] { try change(to: .installed) { try $0.adding(to: $1) } }

  /// A file that holds nothing else is deleted.
  package func uninstall() throws -> [FileStatus] { try change(to: .missing) { try $0.removing(from: $1) } }

  /// Every file is checked before any is written.
  private func change(to state: State, _ edit: (any AgentEntry, [UInt8]) throws -> [UInt8]) throws -> [FileStatus] {
    let changes = try read().map { file in (file: file, text: try reading(file) { try edit(file.entry, $0) }) }
    return try changes.map { file, text in
      guard text != file.text else { return FileStatus(name: file.name, state: state) }
      let isLink = try files.status(of: root.appending(file.name))?.kind == .symbolicLink
      if text.isEmpty, !isLink {
        try files.remove(file.path)
      } else {
        try files.replace(file.path, with: text, permissions: files.status(of: file.path)?.permissions)
      }
      return FileStatus(name: file.name, state: state, isChanged: true)
    }
  }

  private func reading<Value>(_ file: File, _ body: ([UInt8]) throws -> Value) throws -> Value {
    do {
      return try body(file.text)
    } catch let error as TransitError {
      throw error.located(at: file.name)
    }
  }

  /// `CLAUDE.md` is often a link to `AGENTS.md`, and is then the same file.
  private func read() throws -> [File] {
    var wanted: [(name: String, entry: any AgentEntry)] = [("AGENTS.md", MarkedBlock())]
    if try files.exists(root / "CLAUDE.md") { wanted.append(("CLAUDE.md", MarkedBlock())) }
    wanted.append((".mcp.json", ServerEntry()))
    var seen: Set<FilePath> = []
    return try wanted.compactMap { name, entry in
      let path = try target(of: name)
      guard seen.insert(path).inserted else { return nil }
      return File(name: name, path: path, entry: entry, text: try files.read(path) ?? [])
    }
  }

  private func target(of name: String) throws -> FilePath {
    let path = root.appending(name).resolved
    guard path.isInside(root.resolved), try files.status(of: path)?.kind ?? .file == .file else {
      throw TransitError(
        .invalidFile, "\(name) is not a file of this repository, and Transit writes to no other.",
        fix: "Put a regular file in its place, or add the entry by hand.")
    }
    return path
  }
}
