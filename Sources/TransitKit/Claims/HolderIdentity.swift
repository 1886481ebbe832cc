import Git
import Platform
import TransitStore
import UnicodeText

/// Who holds the claims that this process makes: its actor, in the work tree that it runs in.
struct HolderIdentity: Sendable {
  /// The repository that the user works in, which under a link is not the tracker's.
  let repository: Repository
  let context: Context

  private var path: FilePath { Store.localFolder(in: repository.gitDirectory) / "holder" }

  /// The work tree's id. Nil if it has never claimed.
  func workTree() throws -> String? { try context.files.readText(path)?.trimmed }

  /// Nil if no claim can be this process's.
  func current() throws -> Holder? {
    guard let actor, let workTree = try workTree() else { return nil }
    return Holder(actor: actor, workTree: workTree)
  }

  /// Gives the work tree its id if it has none. The caller holds the lock on claims.
  func require() throws -> Holder {
    if let holder = try current() { return holder }
    guard let actor else {
      throw TransitError(
        .invalidInput, "Transit does not know who is claiming.", fix: "Set git's user.name, or add `--as NAME`.")
    }
    let holder = Holder(actor: actor, workTree: UniqueID.random().description)
    let files = context.files.with(repository.sharing)
    try files.createFolder(path.parent)
    try files.replace(path, with: Array("\(holder.workTree)\n".utf8), durably: true)
    return holder
  }

  /// Nil if HEAD is detached.
  func branch() throws -> String? { try repository.position().branch }

  /// A lease keeps the name on one line.
  var actor: String? {
    guard let name = context.actor, !name.isBlank else { return nil }
    return name.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }
}

/// The claims that this clone knows of, as they read to whoever is asking.
struct KnownClaims: Sendable {
  private var claims: [UniqueID: Claim] = [:]

  init() {}

  init(in refs: LeaseRefs, for identity: HolderIdentity) throws {
    let leases = try refs.read()
    guard !leases.isEmpty else { return }
    let holder = try identity.current()
    let now = identity.context.now
    let hasRemote = !refs.repository.configuration.remotes.isEmpty
    claims = leases.compactMapValues { stored in
      stored.lease?.claim(
        at: now, isConfirmed: stored.unsent == nil || !hasRemote, isMine: stored.lease?.holder == holder)
    }
  }

  var all: [UniqueID: Claim] { claims }

  func attach(to task: inout TransitTask) {
    if !claims.isEmpty { task.storedClaim = Rare(claims[task.id]) }
  }
}
