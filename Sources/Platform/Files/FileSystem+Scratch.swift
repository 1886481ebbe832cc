extension FileSystem {
  /// Runs `body` with a new, empty folder in `parent`, and removes that afterwards.
  ///
  /// Folders with the same prefix that a killed process left behind are removed once they are a day old.
  package func withScratchFolder<Value>(
    in parent: FilePath, prefix: String, _ body: (FilePath) throws -> Value
  ) throws -> Value {
    let millisecondsPerDay: Int64 = 24 * 60 * 60 * 1000
    let aDayAgo = SystemClock.now() - millisecondsPerDay
    for entry in try entries(of: parent) where entry.name.hasPrefix(prefix) {
      let leftover = parent.appending(entry.name)
      if let status = try status(of: leftover), status.modified < aDayAgo { discard(leftover) }
    }
    let folder = parent.appending(prefix + String(UInt64.random(in: 0 ... .max), radix: 36))
    try createFolder(folder)
    defer { discard(folder) }
    return try body(folder)
  }

  /// Removes scratch files as far as it can. What stays takes only room, and a later call tries again.
  private func discard(_ folder: FilePath) {
    for entry in (try? entries(of: folder)) ?? [] {
      let path = folder.appending(entry.name)
      if entry.kind == .folder { discard(path) } else { try? remove(path) }
    }
    try? remove(folder)
  }
}
