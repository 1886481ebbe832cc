import Platform
import UnicodeText

/// What a merge had to say while nobody could see it.
extension Tracker {
  private var noticesPath: FilePath { store.localFolder / "notices" }

  func postpone(_ notice: String) throws {
    try store.files.createFolder(store.localFolder)
    try store.files.replace(noticesPath, with: (store.files.read(noticesPath) ?? []) + (notice.printable + "\n").utf8)
  }

  /// What a merge had to say while git was not showing it. Each notice is given out once.
  package func takeNotices() throws -> [String] {
    guard let text = try store.files.readText(noticesPath) else { return [] }
    // In a read-only repository the notices are given again, which beats failing a command that only reads.
    try? store.files.remove(noticesPath)
    return text.split(separator: "\n").map(String.init)
  }
}
