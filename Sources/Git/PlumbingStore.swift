import Platform

/// The object store by way of the git executable: a process for each call, but for any repository that git can open.
package struct PlumbingStore: ObjectStore {
  private let repository: Repository

  package init(repository: Repository) { self.repository = repository }

  package func read(_ id: ObjectID) throws -> Object? { try repository.objects(named: [id.description])[0] }

  package func write(_ object: Object) throws -> ObjectID {
    let result = try repository.run(["hash-object", "-w", "-t", object.kind.rawValue, "--stdin"], input: object.bytes)
    guard let id = ObjectID(result.line) else { throw GitError(operation: "git hash-object", message: "No hash.") }
    return id
  }

  package func target(of ref: String) throws -> ObjectID? { try repository.resolve(ref) }

  package func swap(_ ref: String, from old: ObjectID?, to new: ObjectID) throws -> SwapOutcome {
    let result = try repository.attempt(
      repository.withoutHooks + ["update-ref", ref, new.description, old?.description ?? ""],
      setting: ["LC_ALL": "C"])
    if result.succeeded { return .swapped }
    if try target(of: ref) != old { return .moved }
    if ["File exists", "cannot lock references"].contains(where: result.errorText.contains) { return .locked }
    throw GitError(operation: "git update-ref", message: result.complaint)
  }
}

extension Repository {
  /// The object that a revision names, or nil if it names none.
  package func resolve(_ revision: String) throws -> ObjectID? {
    ObjectID(try attempt(["rev-parse", "--quiet", "--verify", "--end-of-options", revision]).line)
  }

  /// Reads many objects in one process. A name is a hash or the likes of `HEAD:path` and `:2:path`.
  package func objects(named names: [String]) throws -> [Object?] {
    guard !names.isEmpty else { return [] }
    let names = names.count > 50 ? try hashes(for: names) : names
    // A line break would be taken for the end of the name, so such a name is asked for as one that cannot exist.
    let request = names.map { $0.utf8.contains(0x0A) ? "\n" : $0 + "\n" }.joined()
    var rest = try run(["cat-file", "--batch"], input: Array(request.utf8)).output[...]
    return names.map { _ in
      let header = rest.prefix { $0 != 0x0A }
      rest = rest.dropFirst(header.count + 1)
      let words = String(decoding: header, as: UTF8.self).split(separator: " ")
      guard words.count == 3, let kind = Object.Kind(rawValue: String(words[1])), let size = Int(words[2]) else {
        return nil
      }
      defer { rest = rest.dropFirst(size + 1) }
      return Object(kind, Array(rest.prefix(size)))
    }
  }

  /// The contents of those of these blobs that the repository has.
  package func blobs(_ ids: [ObjectID]) throws -> [ObjectID: [UInt8]] {
    let unique = Array(Set(ids))
    return Dictionary(
      uniqueKeysWithValues: zip(unique, try objects(named: unique.map(\.description))).compactMap { id, object in
        object.map { (id, $0.bytes) }
      })
  }

  /// The names with each `revision:path` looked up. git reads the whole tree again for each, so many are quadratic.
  private func hashes(for names: [String]) throws -> [String] {
    let parts = names.map {
      $0.utf8.split(separator: UInt8(ascii: ":"), maxSplits: 1, omittingEmptySubsequences: false).map {
        String(decoding: $0, as: UTF8.self)
      }
    }
    var hashes: [String: String] = [:]
    for (revision, group) in Dictionary(grouping: parts.filter { $0.count == 2 && !$0[0].isEmpty }, by: { $0[0] })
    where group.count > 20 {
      for name in group { hashes["\(revision):\(name[1])"] = "" }
      guard let tree = try resolve(revision + "^{tree}") else { continue }
      for folder in Set(group.compactMap { FilePath($0[1]).components.first }) {
        for file in try files(under: folder, at: tree) { hashes["\(revision):\(file.path)"] = file.blob.description }
      }
    }
    return names.map { hashes[$0] ?? $0 }
  }

  /// The contents of `paths` in a revision, nil where it has no such file.
  package func files(_ paths: [String], at revision: String) throws -> [[UInt8]?] {
    try objects(named: paths.map { "\(revision):\($0)" }).map { $0?.kind == .blob ? $0?.bytes : nil }
  }
}
