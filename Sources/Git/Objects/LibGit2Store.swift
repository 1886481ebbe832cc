import CLibGit2
import Platform

/// The object store by way of libgit2.
package final class LibGit2Store: ObjectStore {
  private let repository: OpaquePointer
  private let database: OpaquePointer
  /// Asked for objects that libgit2 cannot find, such as those a partial clone has yet to fetch.
  private let fallback: any ObjectStore
  private let git: LibGit2

  /// Nil if the library is not installed.
  private static let library: LibGit2? = {
    var functions = LibGit2()
    guard transit_load_libgit2(&functions) else { return nil }
    guard functions.libgit2_init() > 0 else { return nil }
    return functions
  }()

  /// Runs `body` while libgit2 loads on another thread, for a command that will need it next.
  package static func loading<Value>(during body: () throws -> Value) throws -> Value {
    try Cores.both(body, and: { library != nil }).own.get()
  }

  private static let hashSize = Int(TRANSIT_SHA1_SIZE)
  private static let zeroOID = transit_oid_from_sha1([UInt8](repeating: 0, count: hashSize))

  /// Nil for a repository that this libgit2 cannot open. The repository must use SHA-1.
  package init?(gitDirectory: FilePath, fallback: any ObjectStore) {
    guard let git = Self.library else { return nil }
    // `git_repository_open_bare` does not check the format, and would write SHA-1 objects into a SHA-256 repository.
    let flags = GIT_REPOSITORY_OPEN_NO_SEARCH.rawValue | GIT_REPOSITORY_OPEN_BARE.rawValue
    var repository: OpaquePointer?
    guard git.repository_open_ext(&repository, gitDirectory.string, flags, nil) == 0, let repository else { return nil }
    var database: OpaquePointer?
    guard git.repository_odb(&database, repository) == 0, let database else {
      git.repository_free(repository)
      return nil
    }
    self.repository = repository
    self.database = database
    self.fallback = fallback
    self.git = git
  }

  deinit {
    git.odb_free(database)
    git.repository_free(repository)
  }

  package func read(_ id: ObjectID) throws -> Object? {
    var oid = try oid(of: id)
    var object: OpaquePointer?
    guard git.odb_read(&object, database, &oid) == 0 else { return try fallback.read(id) }
    defer { git.odb_object_free(object) }
    guard let kindName = git.object_type2string(git.odb_object_type(object)) else { return nil }
    guard let kind = Object.Kind(rawValue: String(cString: kindName)) else { return nil }
    let bytes = UnsafeRawBufferPointer(start: git.odb_object_data(object), count: git.odb_object_size(object))
    return Object(kind, Array(bytes))
  }

  package func write(_ object: Object) throws -> ObjectID {
    var oid = git_oid()
    let kind = git.object_string2type(object.kind.rawValue)
    try check(git.odb_write(&oid, database, object.bytes, object.bytes.count, kind), "Writing a \(object.kind)")
    guard let id = Self.id(oid) else { throw GitError(operation: "Writing a \(object.kind)", message: "No hash.") }
    return id
  }

  package func target(of ref: String) throws -> ObjectID? {
    var oid = git_oid()
    let status = git.reference_name_to_id(&oid, repository, ref)
    if status == GIT_ENOTFOUND.rawValue { return nil }
    try check(status, "Reading \(ref)")
    return Self.id(oid)
  }

  package func swap(_ ref: String, from old: ObjectID?, to new: ObjectID) throws -> SwapOutcome {
    // Creation is safe only when forced and matched against the zero id: the unforced call checks before it locks.
    let force: Int32 = 1
    var expected = Self.zeroOID
    if let old { expected = try oid(of: old) }
    var target = try oid(of: new)
    var reference: OpaquePointer?
    let status = git.reference_create_matching(&reference, repository, ref, &target, force, &expected, nil)
    git.reference_free(reference)
    if status == GIT_ELOCKED.rawValue { return .locked }
    if status == GIT_EMODIFIED.rawValue || status == GIT_ENOTFOUND.rawValue { return .moved }
    try check(status, "Updating \(ref)")
    return .swapped
  }

  private func oid(of id: ObjectID) throws -> git_oid {
    let hash = id.raw
    guard hash.count == Self.hashSize else {
      throw GitError(operation: "Reading the hash \(id)", message: "It is not a SHA-1 hash.")
    }
    return transit_oid_from_sha1(hash)
  }

  private static func id(_ oid: git_oid) -> ObjectID? {
    var hash = [UInt8](repeating: 0, count: hashSize)
    transit_sha1_from_oid(&hash, oid)
    return ObjectID(raw: hash)
  }

  private func check(_ status: Int32, _ operation: @autoclosure () -> String) throws {
    guard status < 0 else { return }
    guard let message = git.error_last()?.pointee.message else {
      throw GitError(operation: operation(), message: "libgit2 error \(status).")
    }
    throw GitError(operation: operation(), message: String(cString: message) + ".")
  }
}
