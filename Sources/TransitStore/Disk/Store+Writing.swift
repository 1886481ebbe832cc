import Platform
import TransitModel

/// A file's new contents, and what they were made from.
package struct FileWrite: Sendable {
  package let path: String
  /// What the file must still hold for the write to go ahead. Nil means that it must not exist.
  package let expected: [UInt8]?
  /// Nil deletes the file.
  package var contents: [UInt8]?
  /// Another name for the file, taken after its contents are replaced.
  package var newPath: String?
  /// Leaves the modification time as it is, so that a hand edit not yet stamped keeps its time.
  package var keepsModificationTime = false

  package init(path: String, expected: [UInt8]?, contents: [UInt8]?) {
    self.path = path
    self.expected = expected
    self.contents = contents
  }

  package var finalPath: String { newPath ?? path }
}

extension Store {
  /// Someone changed a file between its reading and its replacement. Nothing was written.
  package struct ChangedMeanwhile: Error {
    package let path: String
  }

  /// The name of temporary files in the work tree, where the git directory is on another file system.
  package static let temporaryPrefix = ".transit-tmp-"

  /// For the work tree's files and folders, which git never shares, although they are staged in the git directory.
  private var workTreeFiles: FileSystem { files.with(nil) }

  /// Runs `body` while no other Transit process writes to this repository. The lock is not re-entrant.
  package func locked<Value>(_ body: () throws -> Value) throws -> Value {
    try files.createFolder(sharedFolder)
    let lock = sharedFolder / "lock"
    guard let value = try FileLock.holding(lock, until: Deadline(after: .seconds(60)), body) else {
      throw TransitError(
        .ioFailed, "Another Transit process has held \(lock) for a minute.",
        fix: "Let it finish or end it, then try again.")
    }
    return value
  }

  /// Runs `body`, in which git replaces files, while no Transit process is reading them. Call it under the lock.
  package func excludingReaders<Value>(_ body: () throws -> Value) throws -> Value {
    try files.createFolder(localFolder)
    // A reader that is stuck must not stop the pull.
    return try FileLock.holding(readersLock, until: Deadline(after: .seconds(10)), body) ?? body()
  }

  /// Runs `body` between such replacements. git removes a file before it writes the new one, so a task could be missed.
  package func reading<Value>(_ body: () throws -> Value) rethrows -> Value {
    try FileLock.sharing(readersLock, until: Deadline(after: .seconds(60)), body)
  }

  private var readersLock: FilePath { localFolder / "readers-lock" }

  /// Replaces files, each atomically. Call it under the lock.
  ///
  /// All new contents are safely on disk before the first file is replaced, so a full disk changes nothing.
  ///
  /// - Parameters:
  ///   - record: Called just before the first replacement. It returns a way to take its record back.
  ///   - ignoreTemporaryFiles: Called before a temporary file is put in the work tree, to make git ignore it.
  ///   - progress: Told now and then how many of a large batch are written.
  package func apply(
    _ writes: [FileWrite], record: () throws -> () throws -> Void, ignoreTemporaryFiles: () throws -> Void,
    progress: (Int) -> Void = { _ in }
  ) throws {
    let staging = localFolder / "staging"
    try files.createFolder(staging)
    try clear(staging)
    defer { try? clear(staging) }
    let isBatch = writes.count > 50
    for (index, write) in writes.enumerated() {
      try stage(write, at: staging.appending(String(index)), durably: !isBatch)
      if isBatch, index.isMultiple(of: 100) { progress(index) }
    }
    if isBatch { try files.flushAll(in: staging) }
    for write in writes { try verify(write) }

    let retract = try record()
    var written = 0
    do {
      for (index, write) in writes.enumerated() {
        try replace(write, with: staging.appending(String(index)), ignoreTemporaryFiles: ignoreTemporaryFiles)
        written += 1
        if let newPath = write.newPath { try files.move(root.appending(write.path), to: root.appending(newPath)) }
      }
    } catch  where written == 0 {
      try takeBackRecord(by: retract, after: error)
      throw error
    } catch {
      throw TransitError(
        .ioFailed, "\(error) The change is only partly made: \(written) of its \(writes.count) files were written.",
        fix: "Check the disk and the permissions. Then repeat the command, or take it back with `transit undo`.")
    }
  }

  private func takeBackRecord(by retract: () throws -> Void, after failure: any Error) throws {
    do {
      try retract()
    } catch {
      throw TransitError(
        .ioFailed, "\(failure) No file was changed, but the journal still lists the change. \(error)",
        fix: "Check the disk and the permissions, then try again.")
    }
  }

  /// Creates empty folders, so that there is somewhere to save a file by hand. git does not carry them to a clone.
  package func createFolders(for kinds: [Layout.Kind]) throws {
    for kind in kinds where try !isFolder(kind.folder) {
      try workTreeFiles.createFolder(root.appending(kind.folder))
    }
  }

  private func clear(_ folder: FilePath) throws {
    for entry in try files.entries(of: folder) { try files.remove(folder.appending(entry.name)) }
  }

  private func stage(_ write: FileWrite, at temporary: FilePath, durably: Bool = true) throws {
    let folder = FilePath(write.path).parent
    let hasFolder = try isFolder(folder.string)
    guard let contents = write.contents else { return }
    if !hasFolder { try workTreeFiles.createFolder(root / folder) }
    let old = try files.status(of: root.appending(write.path))
    try workTreeFiles.write(
      contents, to: temporary, permissions: old?.permissions,
      modified: write.keepsModificationTime ? old?.modified : nil, durably: durably)
  }

  private func verify(_ write: FileWrite) throws {
    let isUnchanged =
      switch try files.contents(of: root.appending(write.path), limit: Limits.fileBytes) {
      case .bytes(let bytes, _): bytes == write.expected
      case .missing: write.expected == nil
      case .tooLarge, .notAFile: false
      }
    guard isUnchanged, try write.newPath.map({ try files.exists(root.appending($0)) }) != true else {
      throw ChangedMeanwhile(path: write.path)
    }
  }

  private func replace(_ write: FileWrite, with temporary: FilePath, ignoreTemporaryFiles: () throws -> Void) throws {
    let target = root.appending(write.path)
    guard write.contents != nil else { return try files.remove(target) }
    do {
      try files.move(temporary, to: target)
    } catch {
      guard error.isAcrossDevices else { throw error }
      try ignoreTemporaryFiles()
      let nearby = target.parent.appending(Self.temporaryPrefix + temporary.name)
      try files.remove(nearby)
      defer { try? files.remove(nearby) }
      try stage(write, at: nearby)
      try files.move(nearby, to: target)
    }
  }
}
