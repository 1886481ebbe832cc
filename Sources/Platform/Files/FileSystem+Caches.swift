extension FileSystem {
  /// Replaces a file that only saves time. Failing to, as in a read-only repository, costs nothing but that time.
  package func saveCache(_ bytes: UnsafeRawBufferPointer, at path: FilePath) {
    saveCache(at: path) { write in try write(bytes) }
  }

  /// The same for a file that `produce` hands over in pieces.
  package func saveCache(at path: FilePath, produce: (_ write: (UnsafeRawBufferPointer) throws -> Void) throws -> Void)
  {
    guard mayKeepCaches(in: path.parent) else { return }
    try? createFolder(path.parent)
    removeTemporaryFiles(of: path)
    let temporary = Self.temporaryName(for: path)
    do {
      let file = try Descriptor(opening: temporary, O_WRONLY | O_CREAT | O_EXCL, toDo: "write")
      try applySharing(to: temporary)
      try produce { bytes in
        let isWritten = withExtendedLifetime(file) { Descriptor.writeAll(bytes, to: file.number) }
        guard isWritten else { throw SystemError("write", path) }
      }
      // Renaming over a file makes ext4 write the new one out at once, which a checksummed cache has no need of.
      try remove(path)
      try move(temporary, to: path)
    } catch {
      // If this fails too, the next save removes the file.
      try? remove(temporary)
    }
  }

  /// A missing folder is made only by the owner of its parent: one made under sudo would lock that owner out.
  private func mayKeepCaches(in folder: FilePath) -> Bool {
    if (try? exists(folder)) == true { return true }
    guard let parent = try? status(of: folder.parent) else { return false }
    return parent.belongsToUser
  }

  /// Removes what killed processes left behind. A process that is still writing its file only fails to save it.
  private func removeTemporaryFiles(of cache: FilePath) {
    guard let neighbours = try? entries(of: cache.parent) else { return }
    for entry in neighbours where entry.name.hasPrefix(cache.name + ".") {
      try? remove(cache.parent.appending(entry.name))
    }
  }
}
