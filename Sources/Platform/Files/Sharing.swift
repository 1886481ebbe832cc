/// The permissions for everything below a folder that several users write to, whatever each one's umask.
package struct Sharing: Sendable {
  /// The read and write bits that a file must have.
  package enum Rule: Equatable, Sendable {
    case atLeast(Int)
    case exactly(Int)
  }

  private let folder: FilePath
  private let rule: Rule

  package init(below folder: FilePath, rule: Rule) {
    self.folder = folder
    self.rule = rule
  }

  func covers(_ path: FilePath) -> Bool { path.relative(to: folder) != nil }

  /// Whoever may read a folder or a program may also enter or run it. A folder that its group may use hands that
  /// group on to what is made in it.
  func permissions(for status: FileStatus) -> Int {
    var permissions: Int
    switch rule {
    case .atLeast(let bits): permissions = status.permissions | bits
    case .exactly(let bits): permissions = (status.permissions & ~0o777) | bits
    }
    if status.kind == .folder || status.isExecutable { permissions = Self.lettingReadersExecute(permissions) }
    let isOpenToGroup = permissions & Int(S_IRGRP | S_IWGRP) != 0
    if status.kind == .folder, isOpenToGroup { permissions |= Int(S_ISGID) }
    return permissions
  }

  static func lettingReadersExecute(_ permissions: Int) -> Int {
    let readBits = permissions & 0o444
    // For the owner, the group and others alike, the execute bit is two places below the read bit.
    return permissions | (readBits >> 2)
  }
}

extension FileSystem {
  /// The same file system, in which what is written or created follows `sharing`, or with nil only the umask.
  package func with(_ sharing: Sharing?) -> FileSystem {
    var copy = self
    copy.sharing = sharing
    return copy
  }

  /// Gives a path the shared permissions. What belongs to another user stays as it is: only they can change it.
  func applySharing(to path: FilePath) throws(SystemError) {
    guard let sharing, sharing.covers(path) else { return }
    guard let status = try status(of: path), status.kind != .symbolicLink else { return }
    try setPermissions(sharing.permissions(for: status), of: path, having: status)
  }

  func setPermissions(_ permissions: Int, of path: FilePath, having status: FileStatus) throws(SystemError) {
    guard permissions != status.permissions else { return }
    if chmod(path.string, mode_t(permissions)) == 0 { return }
    // Some file systems have no permissions to set, and refuse as they would for another user's file.
    guard errno == EPERM || errno == ENOTSUP else { throw SystemError("set the permissions of", path) }
  }
}
