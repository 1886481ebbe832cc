import Platform
import TransitModel

extension Store {
  /// What a folder and those below it hold.
  struct Listing {
    /// The files that Transit reads, in no order.
    var paths: [String] = []
    /// What is there and is not read, although the user may expect it to be.
    var skipped: [Problem] = []
    /// Whether there is no folder inside.
    var isFlat = true
  }

  package func files(of kind: Layout.Kind, in folder: String) throws -> (files: [RawFile], skipped: [Problem]) {
    guard try isFolder(folder) else { return ([], []) }
    let listing = try list(kind, in: folder) { _ in false }
    let paths = listing.paths.map { FilePath($0) }.sorted().map(\.string)
    return (try readListed(paths), listing.skipped)
  }

  /// - Parameter isKnown: Is given the bytes of each path, and returns true for one that is to be left out. This saves
  ///   making a string of each of thousands.
  func list(_ kind: Layout.Kind, in top: String, omitting isKnown: (UnsafeRawBufferPointer) -> Bool) throws -> Listing {
    var listing = Listing()
    var folders = [top]
    while let folder = folders.popLast() {
      guard let entries = try entries(of: folder, omitting: isKnown) else {
        let problem = Problem(path: folder, cause: "The folder cannot be read.", fix: "Check its permissions.")
        listing.skipped.append(problem)
        continue
      }
      let holdsKind = Layout.kind(of: folder + "/a.md") == kind
      for entry in entries where !Layout.isHidden(entry.name) {
        let path = folder + "/" + entry.name
        if entry.kind == .folder {
          folders.append(path)
          listing.isFlat = false
        } else if entry.kind == .symbolicLink {
          listing.skipped.append(.symbolicLink(at: path))
        } else if holdsKind, Layout.isRead(entry.name) {
          listing.paths.append(path)
        } else if Layout.isMisnamed(entry.name) {
          listing.skipped.append(Problem(path: path, cause: "Only files that end in .md are read.", fix: "Rename it."))
        }
      }
    }
    listing.skipped.sort { $0.path < $1.path }
    return listing
  }

  /// Nil if the folder may not be read.
  private func entries(of folder: String, omitting isKnown: (UnsafeRawBufferPointer) -> Bool) throws
    -> [FileSystem.Entry]?
  {
    var path = Array((folder + "/").utf8)
    let folderLength = path.count
    do {
      return try files.entries(of: root.appending(folder)) { name in
        path.replaceSubrange(folderLength..., with: name)
        return path.withUnsafeBytes(isKnown)
      }
    } catch {
      guard error.isForbidden else { throw error }
      return nil
    }
  }
}
