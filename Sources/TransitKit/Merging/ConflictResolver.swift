import Git
import TransitStore

/// The files as a merge has left them, in a work tree or in a git tree.
protocol MergedFiles {
  /// Nil if there is no such file, or it cannot be read.
  func bytes(at path: String) throws -> [UInt8]?
  func exists(_ path: String) throws -> Bool
  /// The path of a task file that states this id, other than `path`.
  func otherPath(ofTask id: UniqueID, than path: String) throws -> String?
}

/// Settles the conflicts that the merge driver could not, or never saw. It only gathers the writes that this takes.
struct ConflictResolver {
  /// The versions of a path in conflict. A side that has deleted the file is nil.
  struct Versions {
    let base: [UInt8]?
    let ours: [UInt8]?
    let theirs: [UInt8]?
  }

  private let merger: FileMerger
  private let files: any MergedFiles
  private(set) var writes: [FileWrite] = []
  private(set) var resolutions: [Resolution] = []

  init(merger: FileMerger, files: any MergedFiles) {
    self.merger = merger
    self.files = files
  }

  /// Whether an earlier resolution has dealt with this path too.
  func hasSettled(_ path: String) -> Bool { resolutions.contains { $0.otherPath == path } }

  mutating func keepAsItIs(_ path: String) { resolutions.append(Resolution(path: path, kind: .keptYours)) }

  mutating func resolve(_ path: String, _ versions: Versions) throws {
    guard try merger.repository.filtered(among: [path]).isEmpty else {
      throw TransitError(
        .invalidFile, "\(path) goes through a git filter, so its versions cannot be read.", fix: "Settle it by hand.")
    }
    let base = versions.base ?? []
    if let ours = versions.ours, let theirs = versions.theirs {
      return try merge(MergeSides(path: path, base: base, ours: ours, theirs: theirs))
    }
    guard let survivor = versions.ours ?? versions.theirs else {
      return resolutions.append(Resolution(path: path, kind: .removed))
    }
    if try followMove(of: survivor, from: path, base: base) { return }
    if try !files.exists(path) { try write(survivor, to: path) }
    resolutions.append(Resolution(path: path, kind: .keptEdit))
  }

  /// Keeps the later of two versions, or both if they are different tasks.
  mutating func merge(_ sides: MergeSides) throws {
    guard let merged = try merger.merge(sides) else { return try keepBoth(sides) }
    try write(merged, to: sides.path)
    resolutions.append(Resolution(path: sides.path, kind: .merged))
  }

  /// What git takes for a deletion is a move if the task is at another path, because its identity is its id.
  private mutating func followMove(of survivor: [UInt8], from path: String, base: [UInt8]) throws -> Bool {
    guard let id = TaskFile(bytes: survivor, path: path).values.id,
      let newPath = try files.otherPath(ofTask: id, than: path)
    else { return false }
    let sides = MergeSides(path: newPath, base: base, ours: try files.bytes(at: newPath) ?? [], theirs: survivor)
    guard let merged = try merger.merge(sides) else { return false }
    try write(merged, to: newPath)
    try write(nil, to: path)
    resolutions.append(Resolution(path: path, kind: .followedMove, otherPath: newPath))
    return true
  }

  private mutating func keepBoth(_ sides: MergeSides) throws {
    func file(_ bytes: [UInt8]) -> TaskFile { TaskFile(bytes: bytes, path: sides.path) }
    // Which task moves must not depend on the direction of the merge. If git took one for a rename of the base, the
    // path is that one's own, and the base's task moves. Otherwise the one with the higher id does.
    let baseID = file(sides.base).id
    let ourID = file(sides.ours).id
    let theirID = file(sides.theirs).id
    let oursMoves = ourID == baseID || (theirID != baseID && ourID > theirID)
    let staying = oursMoves ? sides.theirs : sides.ours
    var moving = oursMoves ? sides.ours : sides.theirs

    let mover = file(moving)
    // An id derived from the old path is stored, or the move would change it.
    if mover.lacks(.id) { moving = try mover.changing { $0.id = mover.id }.document.bytes }
    let taken = Set(writes.map(\.path) + [sides.path])
    let newPath = try Layout.freeTaskPath(name: mover.name, number: mover.values.number, id: mover.id) { path in
      try !taken.contains(path) && !files.exists(path)
    }
    try write(moving, to: newPath)
    try write(staying, to: sides.path)
    resolutions.append(Resolution(path: sides.path, kind: .keptBoth, otherPath: newPath))
  }

  /// - Parameter contents: Nil deletes the file.
  private mutating func write(_ contents: [UInt8]?, to path: String) throws {
    writes.append(FileWrite(path: path, expected: try files.bytes(at: path), contents: contents))
  }
}
