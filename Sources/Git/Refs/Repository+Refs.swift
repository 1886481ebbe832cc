import Platform
import UnicodeText

/// A change to one ref, which is made only if the ref is still at `old`. Nil stands for a ref that does not exist.
package struct RefUpdate: Sendable {
  package let ref: String
  package let old: ObjectID?
  package let new: ObjectID?

  package init(_ ref: String, from old: ObjectID?, to new: ObjectID?) {
    self.ref = ref
    self.old = old
    self.new = new
  }

  /// Its line for `git update-ref --stdin`.
  fileprivate var command: String {
    switch (old, new) {
    case (let old?, let new?): "update \(ref) \(new) \(old)"
    case (nil, let new?): "create \(ref) \(new)"
    case (let old?, nil): "delete \(ref) \(old)"
    case (nil, nil): "verify \(ref)"
    }
  }
}

extension String {
  /// Whether the text can be nothing but a branch to git. A name from a file or another clone could be a refspec.
  package var isBranchName: Bool {
    let hasSpecialByte = utf8.contains { $0 <= .space || $0 == 0x7F || #"~^:?*[\"#.utf8.contains($0) }
    guard !hasSpecialByte, !contains(".."), !contains("@{"), self != "HEAD", self != "@" else { return false }
    guard !hasPrefix("-"), !hasSuffix(".") else { return false }
    let parts = split(separator: "/", omittingEmptySubsequences: false)
    return parts.allSatisfy { !$0.isEmpty && !$0.hasPrefix(".") && !$0.hasSuffix(".lock") }
  }
}

extension Repository {
  /// Where each ref below these folders points, by its full name. Symbolic refs are left out.
  ///
  /// Refs that git keeps in files are read without starting a process.
  ///
  /// - Parameter folders: Such as `refs/heads`.
  package func refs(under folders: [String]) throws -> [String: ObjectID] {
    guard keepsRefsInFiles else { return try refsAskedOfGit(under: folders) }
    // git packs a ref before it deletes the loose file, so reading in this order misses none.
    var refs: [String: ObjectID] = [:]
    for folder in folders { try readLooseRefs(under: folder, into: &refs) }
    let packed = try FileSystem().read(commonDirectory / "packed-refs") ?? []
    for folder in folders {
      refs.merge(Self.refs(under: folder, inPacked: packed)) { loose, _ in loose }
    }
    return refs
  }

  /// Where those of these refs point that exist. This too starts no process where git keeps refs in files.
  package func refs(named names: [String]) throws -> [String: ObjectID] {
    guard keepsRefsInFiles else { return try refsAskedOfGit(under: names).filter { names.contains($0.key) } }
    var refs: [String: ObjectID] = [:]
    for name in names { refs[name] = looseTarget(of: name) }
    let others = names.filter { refs[$0] == nil }
    guard !others.isEmpty, let packed = try FileSystem().read(commonDirectory / "packed-refs") else { return refs }
    for name in others {
      guard let space = packed.withUnsafeBytes({ $0.offset(of: Array(" \(name)\n".utf8)) }) else { continue }
      refs[name] = Self.hash(before: space, inPacked: packed)
    }
    return refs
  }

  /// Whether a ref has been written below this folder since refs were last packed.
  package func hasNewRefs(under folder: String) throws -> Bool {
    guard keepsRefsInFiles else { return try !refsAskedOfGit(under: [folder]).isEmpty }
    return try !FileSystem().entries(of: commonDirectory.appending(folder)).isEmpty
  }

  /// The ref that a symbolic ref stands for. Nil if there is no such symbolic ref.
  package func referent(of ref: String) throws -> String? {
    guard keepsRefsInFiles else {
      let result = try attempt(["symbolic-ref", "--quiet", ref])
      return result.succeeded ? result.line : nil
    }
    return try Self.referent(inFileAt: commonDirectory.appending(ref))
  }

  static func referent(inFileAt path: FilePath) throws -> String? {
    guard case .bytes(let bytes, _) = try FileSystem().contents(of: path, limit: longestRefFile) else { return nil }
    let text = bytes.utf8Text.trimmed
    return text.hasPrefix("ref: ") ? String(text.dropFirst("ref: ".count)) : nil
  }

  /// Makes all of the updates or none. No hook runs.
  package func updateRefs(_ updates: [RefUpdate]) throws {
    guard !updates.isEmpty else { return }
    let patience = ["-c", "core.filesRefLockTimeout=5000", "-c", "core.packedRefsTimeout=5000"]
    // git is left to finish even if this process is killed, so that it leaves no lock behind.
    let result = try attempt(
      withoutHooks + patience + ["update-ref", "--stdin"], input: GitInput.lines(updates.map(\.command)),
      attachment: .apart)
    guard result.succeeded else { throw GitError(operation: "git update-ref", message: result.complaint) }
  }

  private static let longestRefFile = 4096

  private func readLooseRefs(under folder: String, into refs: inout [String: ObjectID]) throws {
    let path = commonDirectory.appending(folder)
    let entries = try FileSystem().entries(of: path)
    // git removes a folder once its last ref has gone.
    guard !entries.isEmpty, let openFolder = try? OpenFolder(path.resolved) else { return }
    var bytes: [UInt8] = []
    for entry in entries where !entry.name.utf8.suffix(5).elementsEqual(".lock".utf8) {
      let name = folder + "/" + entry.name
      if entry.kind == .folder {
        try readLooseRefs(under: name, into: &refs)
        continue
      }
      bytes.removeAll(keepingCapacity: true)
      guard openFolder.read(entry.name, limit: Self.longestRefFile, onto: &bytes) != nil else { continue }
      refs[name] = ObjectID(hex: bytes.prefix { $0 != .lineFeed })
    }
  }

  /// Each line is a hash, a space and a name. Most may be tags, so the wanted ones are searched for.
  private static func refs(under folder: String, inPacked packed: [UInt8]) -> [(String, ObjectID)] {
    let start = Array(" \(folder)/".utf8)
    var refs: [(String, ObjectID)] = []
    var position = 0
    while let space = packed.withUnsafeBytes({ $0.offset(of: start, from: position) }) {
      position = packed[space...].firstIndex(of: .lineFeed) ?? packed.count
      guard let id = hash(before: space, inPacked: packed) else { continue }
      refs.append((packed[space + 1..<position].utf8Text, id))
    }
    return refs
  }

  private static func hash(before space: Int, inPacked packed: [UInt8]) -> ObjectID? {
    let lineStart = packed[..<space].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0
    return ObjectID(hex: packed[lineStart..<space])
  }

  private func refsAskedOfGit(under folders: [String]) throws -> [String: ObjectID] {
    var refs: [String: ObjectID] = [:]
    for line in try run(["for-each-ref", "--format=%(objectname) %(refname) %(symref)"] + folders).lines {
      let words = line.split(separator: " ")
      let isSymbolic = words.count > 2
      if !isSymbolic { refs[String(words[1])] = ObjectID(words[0]) }
    }
    return refs
  }
}
