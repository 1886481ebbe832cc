import Platform

/// A commit as it is stored, for making another that differs only in its tree.
package struct CommitObject: Sendable {
  package let tree: ObjectID
  private let headers: [ArraySlice<UInt8>]
  private let bytes: [UInt8]
  private let messageBytes: ArraySlice<UInt8>

  package init(_ id: ObjectID, in objects: any ObjectStore) throws {
    bytes = try objects.require(id)
    let end = bytes.firstRange(of: [0x0A, 0x0A]) ?? bytes.count..<bytes.count
    headers = bytes[..<end.lowerBound].split(separator: 0x0A)
    messageBytes = bytes[end.upperBound...]
    guard let tree = ObjectID(String(decoding: headers.first?.dropFirst("tree ".count) ?? [], as: UTF8.self)) else {
      throw GitError(operation: "Reading \(id)", message: "It is not a commit.")
    }
    self.tree = tree
  }

  /// Writes a commit with no files, authored now by the user if git knows who that is.
  package static func writeEmpty(
    message: String, parent: ObjectID?, in objects: any ObjectStore, of repository: Repository
  ) throws -> ObjectID {
    func identity(_ part: String, or fallback: String) -> String {
      let known =
        repository.environment["GIT_COMMITTER_" + part.uppercased()] ?? repository.configuration["user." + part]
      return known.map { $0.filter { !"<>".contains($0) && !$0.isNewline } }.flatMap { $0.isEmpty ? nil : $0 }
        ?? fallback
    }
    let who = "\(identity("name", or: "Transit")) <\(identity("email", or: "transit@localhost"))>"
    let signature = "\(who) \(SystemClock.now() / 1000) +0000"
    let text =
      "tree \(try objects.write(Object(.tree, [])))\n" + (parent.map { "parent \($0)\n" } ?? "")
      + "author \(signature)\ncommitter \(signature)\n\n\(message)"
    return try objects.write(Object(.commit, Array(text.utf8)))
  }

  package var parents: [ObjectID] { values(of: "parent").compactMap { ObjectID($0) } }
  package var message: String { String(decoding: messageBytes, as: UTF8.self) }
  private var isSigned: Bool { !(values(of: "gpgsig") + values(of: "gpgsig-sha256")).isEmpty }

  /// Writes this commit again with another tree. A signed commit is signed anew, with the user's configured key.
  package func write(withTree new: ObjectID, in objects: any ObjectStore, of repository: Repository) throws -> ObjectID
  {
    guard isSigned else {
      return try objects.write(Object(.commit, Array("tree \(new)".utf8) + bytes[headers[0].endIndex...]))
    }
    var variables: [String: String] = [:]
    for role in ["author", "committer"] {
      // "Name <email> 1767225600 +0100"
      let parts = values(of: role).first?.split(omittingEmptySubsequences: false) { "<>".contains($0) } ?? []
      guard parts.count == 3 else { throw GitError(operation: "Signing", message: "The \(role) is malformed.") }
      variables["GIT_\(role.uppercased())_NAME"] = String(parts[0].dropLast())
      variables["GIT_\(role.uppercased())_EMAIL"] = String(parts[1])
      variables["GIT_\(role.uppercased())_DATE"] = "@" + parts[2].dropFirst()
    }
    let result = try repository.run(
      ["-c", "i18n.commitEncoding=\(values(of: "encoding").first ?? "UTF-8")", "commit-tree", "-S", new.description]
        + parents.flatMap { ["-p", $0.description] },
      input: Array(messageBytes), setting: variables)
    guard let id = ObjectID(result.line) else { throw GitError(operation: "git commit-tree", message: "No hash.") }
    return id
  }

  private func values(of name: String) -> [String] {
    let prefix = (name + " ").utf8
    return headers.filter { $0.starts(with: prefix) }.map {
      String(decoding: $0.dropFirst(prefix.count), as: UTF8.self)
    }
  }
}
