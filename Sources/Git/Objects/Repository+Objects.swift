import Platform
import UnicodeText

extension Repository {
  /// The object that a revision names, or nil if it names none.
  package func resolve(_ revision: String) throws -> ObjectID? {
    ObjectID(try attempt(["rev-parse", "--quiet", "--verify", "--end-of-options", revision]).line)
  }

  /// Reads many objects in one process. A name is a hash or the likes of `HEAD:path` and `:2:path`.
  ///
  /// The result has one element for each name, which is nil if there is no such object.
  package func objects(named names: [String]) throws -> [Object?] {
    guard !names.isEmpty else { return [] }
    // A line break would be taken for the end of the name.
    let askable = try replacingPathsByHashes(in: names).map { $0.utf8.contains(.lineFeed) ? Self.nameOfNothing : $0 }
    var output = try run(["cat-file", "--batch"], input: GitInput.lines(askable)).output[...]
    return names.map { _ in Self.takeObject(from: &output) }
  }

  /// The contents of those of these blobs that the repository has.
  package func blobs(_ ids: [ObjectID]) throws -> [ObjectID: [UInt8]] {
    let unique = Array(Set(ids))
    let found = try objects(named: unique.map(\.description))
    var contents = [ObjectID: [UInt8]](minimumCapacity: unique.count)
    for (id, object) in zip(unique, found) { contents[id] = object?.bytes }
    return contents
  }

  /// The contents of `paths` in a revision, nil where it has no such file.
  package func files(_ paths: [String], at revision: String) throws -> [[UInt8]?] {
    try objects(named: paths.map { "\(revision):\($0)" }).map { object in
      guard let object, object.kind == .blob else { return nil }
      return object.bytes
    }
  }

  /// A name that git answers with "missing".
  private static let nameOfNothing = ""

  /// Takes one answer of `cat-file --batch`: the line "<hash> <kind> <size>", the contents and a line feed. For a
  /// missing object there is only a line, which says so.
  private static func takeObject(from output: inout ArraySlice<UInt8>) -> Object? {
    let header = output.prefix { $0 != .lineFeed }
    output = output.dropFirst(header.count + 1)
    let words = header.utf8Text.split(separator: " ")
    guard words.count == 3 else { return nil }
    guard let kind = Object.Kind(rawValue: String(words[1])), let size = Int(words[2]) else { return nil }
    let object = Object(kind, Array(output.prefix(size)))
    output = output.dropFirst(size + 1)
    return object
  }

  // For each `revision:path`, git reads the whole tree again, so many such names take quadratic time. Past both of
  // these numbers, it is quicker to list the revision's files once.
  private static let mostNamesLeftToGit = 50
  private static let mostPathsLeftToGitInOneRevision = 20

  /// The same objects, named by their hashes where that saves time.
  private func replacingPathsByHashes(in names: [String]) throws -> [String] {
    guard names.count > Self.mostNamesLeftToGit else { return names }
    var hashes: [String: String] = [:]
    for (revision, paths) in Self.pathsByRevision(in: names) where paths.count > Self.mostPathsLeftToGitInOneRevision {
      for path in paths { hashes["\(revision):\(path)"] = Self.nameOfNothing }
      guard let tree = try resolve(revision + "^{tree}") else { continue }
      let topFolders = Set(paths.compactMap { FilePath($0).components.first })
      for folder in topFolders {
        for file in try files(under: folder, at: tree) { hashes["\(revision):\(file.path)"] = file.blob.description }
      }
    }
    return names.map { hashes[$0] ?? $0 }
  }

  /// The names that have the form `revision:path`. One that starts with the colon is in the index, and is left out.
  private static func pathsByRevision(in names: [String]) -> [String: [String]] {
    var paths: [String: [String]] = [:]
    for name in names {
      let (revision, path) = name.utf8.parted(at: UInt8(ascii: ":"))
      guard let path, !revision.isEmpty else { continue }
      paths[revision.utf8Text, default: []].append(path.utf8Text)
    }
    return paths
  }
}
