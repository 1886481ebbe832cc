extension FileSystem {
  /// Replaces a file that only saves time. Failing to, as in a read-only repository, costs nothing but that time.
  package func saveCache(_ bytes: UnsafeRawBufferPointer, at path: FilePath) {
    // A folder made under sudo would lock its owner out.
    guard (try? exists(path.parent)) == true || (try? status(of: path.parent.parent))?.belongsToUser == true else {
      return
    }
    try? createFolder(path.parent)
    // What a killed process left behind. A living one only loses its turn.
    for entry in (try? entries(of: path.parent)) ?? [] where entry.name.hasPrefix(path.name + ".") {
      try? remove(path.parent.appending(entry.name))
    }
    let temporary = Self.temporaryName(for: path)
    do {
      let file = try Descriptor(opening: temporary, O_WRONLY | O_CREAT | O_EXCL, toDo: "write")
      try applySharing(to: temporary)
      guard withExtendedLifetime(file, { Descriptor.writeAll(bytes, to: file.number) }) else {
        throw SystemError("write", path)
      }
      // Renaming over a file makes ext4 write the new one out at once, which a checksummed cache has no need of.
      try remove(path)
      try move(temporary, to: path)
    } catch {
      try? remove(temporary)
    }
  }
}
