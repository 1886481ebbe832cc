import Platform
import TransitStore
import UnicodeText

/// The claims that this clone's holders have lost.
///
/// Each holder has a folder, with a file for each such task. The file has the news until the holder has heard it.
struct LostClaims: Sendable {
  let store: Store

  /// Makes a holder known as one of this clone's, and forgets that it ever lost this task.
  func admit(_ holder: Holder, to task: UniqueID) throws {
    try store.files.createFolder(folder(of: holder))
    try store.files.remove(path(of: task, lostBy: holder))
  }

  /// Returns false, and records nothing, for a holder in another clone.
  @discardableResult
  func record(_ news: String, of task: UniqueID, lostBy holder: Holder) throws -> Bool {
    guard try store.files.exists(folder(of: holder)) else { return false }
    try store.files.replace(path(of: task, lostBy: holder), with: Array(news.utf8))
    return true
  }

  func has(_ task: UniqueID, lostBy holder: Holder) throws -> Bool {
    try store.files.exists(path(of: task, lostBy: holder))
  }

  /// Each piece of news is given out once.
  func takeNews(for holder: Holder) throws -> [String] {
    var news: [String] = []
    for entry in try store.files.entries(of: folder(of: holder)) where UniqueID(entry.name) != nil {
      let path = folder(of: holder).appending(entry.name)
      guard let text = try store.files.readText(path), !text.isEmpty else { continue }
      news.append(text)
      // In a read-only repository the news is given again, which beats failing a command that only reads.
      try? store.files.replace(path, with: [])
    }
    return news.sorted()
  }

  private func folder(of holder: Holder) -> FilePath {
    let digest = Array("\(holder.workTree) \(holder.actor)".utf8).withUnsafeBytes(\.checksum)
    return (store.sharedFolder / "lost-claims").appending(String(UInt64(bitPattern: digest), radix: 16))
  }

  private func path(of task: UniqueID, lostBy holder: Holder) -> FilePath {
    folder(of: holder).appending(task.description)
  }
}
