import Platform
import TransitModel
import UnicodeText

/// A tracker's files in a work tree. Nothing under `.transit/` is reached through a symbolic link.
package struct Store: Sendable {
  /// The root of the work tree.
  package let root: FilePath
  /// `transit/` in the work tree's own git directory.
  package let localFolder: FilePath
  /// `transit/` in the git directory that all work trees share.
  package let sharedFolder: FilePath
  package let files: FileSystem

  package init(root: FilePath, gitDirectory: FilePath, commonDirectory: FilePath, files: FileSystem) {
    self.root = root
    localFolder = Self.localFolder(in: gitDirectory)
    sharedFolder = Self.localFolder(in: commonDirectory)
    self.files = files
  }

  /// Where Transit keeps its own state in a git directory.
  package static func localFolder(in gitDirectory: FilePath) -> FilePath { gitDirectory.appending(localFolderName) }
  package static let localFolderName = "transit"

  /// Whether the work tree has a `.transit/`. Throws if that is a link or a file.
  package func exists() throws -> Bool { try isFolder(Layout.root) }

  package func config() throws -> TrackerConfig {
    guard let file = try read(Layout.config) else { return TrackerConfig() }
    guard let bytes = file.bytes else { throw TransitError(FieldReader(file.document, path: file.path).problems[0]) }
    return try TrackerConfig(bytes)
  }

  /// Throws if the tracker is of a newer format, its `config.yml` cannot be understood, or that is only a pointer.
  package func requireKnownFormat() throws { try Self.refuse(pointerTo: config().branch) }

  /// Throws only for a pointer. This is for commands that mend a `config.yml` which cannot be read.
  package func requireNoPointer() throws { try Self.refuse(pointerTo: (try? config())?.branch) }

  private static func refuse(pointerTo branch: String?) throws {
    guard let branch else { return }
    throw TransitError(
      .noTracker, "The tasks are on the branch \(branch.quoted), and this clone is not set up to use it.",
      fix: "Run `transit init`.")
  }

  /// Nil if there is no such file. One that cannot be read is a document with a defect, so that it affects no other.
  package func read(_ path: String) throws -> RawFile? {
    guard try isFolder(FilePath(path).parent.string) else { return nil }
    return try readInCheckedFolder(path)
  }

  /// Reads a file that a listing has just shown. Nil if it has gone since.
  func readListed(_ path: String) throws -> RawFile? {
    if let file = try readInCheckedFolder(path) { return file }
    // A name that is not UTF-8 has lost bytes on its way into a string, and so leads nowhere.
    guard path.unicodeScalars.contains("\u{FFFD}") else { return nil }
    return RawFile(unreadable: path, "Its name is not UTF-8.", fix: "Rename it.")
  }

  func readListed(_ paths: [String]) throws -> [RawFile] {
    try paths.parallelMap { try readListed($0) }.compactMap(\.self)
  }

  /// Whether a folder exists. Throws if it, or one above it, is a link or a file.
  func isFolder(_ path: String) throws -> Bool {
    var reached: [String] = []
    for component in FilePath(path).components {
      reached.append(component)
      let current = reached.joined(separator: "/")
      guard reached[0] == Layout.root, component != ".." else {
        throw TransitError(.invalidInput, "\(path) is outside \(Layout.root)/.", fix: "Name a file of the tracker.")
      }
      switch try files.status(of: root.appending(current))?.kind {
      case nil: return false
      case .folder: continue
      case .symbolicLink: throw TransitError(.symbolicLink(at: current))
      case .file, .other:
        throw TransitError(.invalidFile, "\(current) is not a folder.", fix: "Move it out of the way.")
      }
    }
    return true
  }

  private func readInCheckedFolder(_ path: String) throws -> RawFile? {
    do {
      switch try files.contents(of: root.appending(path), limit: Limits.fileBytes) {
      case .missing:
        return nil
      case .bytes(let bytes, let status):
        return RawFile(path: path, bytes: bytes, modified: Timestamp(milliseconds: status.modified))
      case .tooLarge(let status):
        return RawFile(tooLarge: path, modified: Timestamp(milliseconds: status.modified))
      case .notAFile:
        return RawFile(unreadable: path, "It is not a regular file.", fix: "Put a regular file in its place.")
      }
    } catch {
      guard error.isForbidden else { throw error }
      return RawFile(unreadable: path, "It cannot be read: \(error.reason).", fix: "Check its permissions.")
    }
  }
}
