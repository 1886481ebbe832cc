import Platform
import UnicodeText

/// A commit as it is stored, for making another like it.
package struct CommitObject: Sendable {
  package let tree: ObjectID
  private let headers: [ArraySlice<UInt8>]
  private let bytes: [UInt8]
  private let messageBytes: ArraySlice<UInt8>

  package init(_ id: ObjectID, in objects: any ObjectStore) throws {
    try self.init(id, bytes: objects.require(id))
  }

  package init(_ id: ObjectID, bytes: [UInt8]) throws {
    self.bytes = bytes
    let blankLine = bytes.firstRange(of: [.lineFeed, .lineFeed]) ?? bytes.count..<bytes.count
    headers = bytes[..<blankLine.lowerBound].split(separator: .lineFeed)
    messageBytes = bytes[blankLine.upperBound...]
    guard let treeHeader = headers.first, let tree = ObjectID(hex: treeHeader.dropFirst("tree ".count)) else {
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
    let name = repository.committerDetail(variable: "GIT_COMMITTER_NAME", setting: "user.name") ?? "Transit"
    let email = repository.committerDetail(variable: "GIT_COMMITTER_EMAIL", setting: "user.email")
    let seconds = SystemClock.now() / 1000
    let signature = "\(name) <\(email ?? "transit@localhost")> \(seconds) +0000"
    var text = "tree \(try tree ?? objects.emptyTree())\n"
    for parent in parents { text += "parent \(parent)\n" }
    text += "author \(signature)\ncommitter \(signature)\n\n\(message)"
    return try objects.write(Object(.commit, Array(text.utf8)))
  }

  package var parents: [ObjectID] { texts(of: "parent").compactMap { ObjectID($0) } }
  /// For reading only, like that of a `LogEntry`. A commit that is written again keeps the bytes of its message.
  package var message: String { String(decoding: messageBytes, as: UTF8.self).withShortMarkRuns }
  private var isSigned: Bool { !values(of: "gpgsig").isEmpty || !values(of: "gpgsig-sha256").isEmpty }

  /// Writes this commit again with another tree. A signed commit is signed anew, with the user's configured key.
  package func write(withTree new: ObjectID, in objects: any ObjectStore, of repository: Repository) throws -> ObjectID
  {
    if isSigned {
      return try write(tree: new, parents: parents, keeping: [.author, .committer], signs: true, in: repository)
    }
    let afterTreeHeader = bytes[headers[0].endIndex...]
    return try objects.write(Object(.commit, Array("tree \(new)".utf8) + afterTreeHeader))
  }

  /// Writes this commit again as a rebase does: its author and message stay, and the user commits it now.
  func write(tree: ObjectID, parents: [ObjectID], in repository: Repository) throws -> ObjectID {
    try write(tree: tree, parents: parents, keeping: [.author], signs: repository.signsCommits, in: repository)
  }

  /// Writes a commit with this one's people, dates and message, and one more line. It is never signed.
  package func writeCopy(tree: ObjectID, parents: [ObjectID], trailer: String, in objects: any ObjectStore) throws
    -> ObjectID
  {
    var copy = Array("tree \(tree)\n".utf8)
    for parent in parents { copy.append(text: "parent \(parent)\n") }
    for name in ["author", "committer", "encoding"] {
      for value in values(of: name) { copy += Array("\(name) ".utf8) + value + [.lineFeed] }
    }
    copy += [.lineFeed] + messageBytes
    if copy.last != .lineFeed { copy.append(.lineFeed) }
    copy.append(text: "\n\(trailer)\n")
    return try objects.write(Object(.commit, copy))
  }

  private enum Role: String {
    case author, committer
  }

  private func write(
    tree: ObjectID, parents: [ObjectID], keeping roles: [Role], signs: Bool, in repository: Repository
  ) throws -> ObjectID {
    var repository = repository
    for role in roles { try passOn(role, in: &repository.environment) }
    let encoding = texts(of: "encoding").first ?? "UTF-8"
    return try repository.writeCommit(
      tree: tree, parents: parents, message: Array(messageBytes), encoding: encoding, signs: signs)
  }

  /// Sets the variables that make git give a new commit this one's author or committer, with the same date.
  private func passOn(_ role: Role, in environment: inout Environment) throws {
    // "Name <email> 1767225600 +0100", in the commit's own encoding.
    let line = values(of: role.rawValue).first ?? []
    let parts = line.split(omittingEmptySubsequences: false, whereSeparator: "<>".utf8.contains)
    guard parts.count == 3 else {
      throw GitError(operation: "Copying a commit", message: "Its \(role.rawValue) is malformed.")
    }
    // A space stands on each side of the brackets.
    let name = parts[0].dropLast()
    let email = parts[1]
    let date = parts[2].dropFirst()
    let prefix = "GIT_\(role.rawValue.uppercased())_"
    environment.set(prefix + "NAME", toBytes: name)
    environment.set(prefix + "EMAIL", toBytes: email)
    environment.set(prefix + "DATE", toBytes: Array("@".utf8) + date)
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
    var arguments: [String] = []
    if let encoding { arguments += ["-c", "i18n.commitEncoding=\(encoding)"] }
    arguments += ["commit-tree", tree.description]
    for parent in parents { arguments += ["-p", parent.description] }
    if signs { arguments.append("-S") }
    guard let id = ObjectID(try run(arguments, input: message).line) else {
      throw GitError(operation: "git commit-tree", message: "It printed no hash.")
    }
    return id
  }

  /// The user's name or email, without the characters that would break a commit's header. Nil if nothing is left.
  fileprivate func committerDetail(variable: String, setting: String) -> String? {
    guard let value = environment[variable] ?? configuration[setting] else { return nil }
    let legal = value.filter { $0 != "<" && $0 != ">" && !$0.isNewline }
    return legal.isEmpty ? nil : legal
  }
}
