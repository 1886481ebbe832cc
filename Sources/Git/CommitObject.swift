import Platform

/// A commit as it is stored, for making another like it.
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

  /// Writes a commit that no branch will have, authored now by the user if git knows who that is. It is never signed.
  ///
  /// - Parameter tree: Nil gives it no files.
  package static func writeInternal(
    message: String, tree: ObjectID? = nil, parents: [ObjectID], in objects: any ObjectStore, of repository: Repository
  ) throws -> ObjectID {
    func identity(_ part: String, or fallback: String) -> String {
      let known =
        repository.environment["GIT_COMMITTER_" + part.uppercased()] ?? repository.configuration["user." + part]
      let legal = (known ?? "").filter { !"<>".contains($0) && !$0.isNewline }
      return legal.isEmpty ? fallback : legal
    }
    let who = "\(identity("name", or: "Transit")) <\(identity("email", or: "transit@localhost"))>"
    let signature = "\(who) \(SystemClock.now() / 1000) +0000"
    var text = "tree \(try tree ?? objects.emptyTree())\n"
    for parent in parents { text += "parent \(parent)\n" }
    text += "author \(signature)\ncommitter \(signature)\n\n\(message)"
    return try objects.write(Object(.commit, Array(text.utf8)))
  }

  package var parents: [ObjectID] { texts(of: "parent").compactMap { ObjectID($0) } }
  package var message: String { String(decoding: messageBytes, as: UTF8.self) }
  private var isSigned: Bool { !values(of: "gpgsig").isEmpty || !values(of: "gpgsig-sha256").isEmpty }

  /// Writes this commit again with another tree. A signed commit is signed anew, with the user's configured key.
  package func write(withTree new: ObjectID, in objects: any ObjectStore, of repository: Repository) throws -> ObjectID
  {
    guard isSigned else {
      return try objects.write(Object(.commit, Array("tree \(new)".utf8) + bytes[headers[0].endIndex...]))
    }
    return try write(tree: new, parents: parents, keeping: [.author, .committer], signs: true, in: repository)
  }

  /// Writes this commit again as a rebase does: its author and message stay, and the user commits it now.
  func write(tree: ObjectID, parents: [ObjectID], in repository: Repository) throws -> ObjectID {
    try write(tree: tree, parents: parents, keeping: [.author], signs: repository.signsCommits, in: repository)
  }

  private enum Role: String {
    case author, committer
  }

  private func write(
    tree: ObjectID, parents: [ObjectID], keeping roles: [Role], signs: Bool, in repository: Repository
  ) throws -> ObjectID {
    var repository = repository
    for role in roles {
      // "Name <email> 1767225600 +0100", in the commit's own encoding.
      let line = values(of: role.rawValue).first ?? []
      let parts = line.split(omittingEmptySubsequences: false, whereSeparator: "<>".utf8.contains)
      guard parts.count == 3 else {
        throw GitError(operation: "Copying a commit", message: "Its \(role.rawValue) is malformed.")
      }
      let prefix = "GIT_\(role.rawValue.uppercased())_"
      repository.environment.set(prefix + "NAME", toBytes: parts[0].dropLast())
      repository.environment.set(prefix + "EMAIL", toBytes: parts[1])
      repository.environment.set(prefix + "DATE", toBytes: Array("@".utf8) + parts[2].dropFirst())
    }
    return try repository.writeCommit(
      tree: tree, parents: parents, message: Array(messageBytes), encoding: texts(of: "encoding").first ?? "UTF-8",
      signs: signs)
  }

  private func values(of name: String) -> [ArraySlice<UInt8>] {
    let prefix = (name + " ").utf8
    return headers.filter { $0.starts(with: prefix) }.map { $0.dropFirst(prefix.count) }
  }

  private func texts(of name: String) -> [String] { values(of: name).map { String(decoding: $0, as: UTF8.self) } }
}

extension Repository {
  var signsCommits: Bool { configuration.isOn("commit.gpgSign") }

  /// Writes a commit by the user. No ref moves and no hook runs.
  ///
  /// - Parameter encoding: Nil means the one that the user's settings name.
  func writeCommit(tree: ObjectID, parents: [ObjectID], message: [UInt8], encoding: String? = nil, signs: Bool) throws
    -> ObjectID
  {
    var arguments = encoding.map { ["-c", "i18n.commitEncoding=\($0)"] } ?? []
    arguments += ["commit-tree", tree.description]
    for parent in parents { arguments += ["-p", parent.description] }
    if signs { arguments.append("-S") }
    guard let id = ObjectID(try run(arguments, input: message).line) else {
      throw GitError(operation: "git commit-tree", message: "It printed no hash.")
    }
    return id
  }
}
