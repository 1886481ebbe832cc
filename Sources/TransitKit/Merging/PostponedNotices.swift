import Platform
import TransitStore
import UnicodeText

/// What a merge had to say while git was not showing it. The next command says it instead.
package struct PostponedNotices {
  let store: Store

  private var path: FilePath { store.localFolder / "notices" }

  func add(_ notice: String) throws {
    try store.files.createFolder(store.localFolder)
    let earlier = try store.files.read(path) ?? []
    try store.files.replace(path, with: earlier + (notice.printable + "\n").utf8)
  }

  /// Each notice is given out once.
  package func take() throws -> [String] {
    guard let text = try store.files.readText(path) else { return [] }
    // In a read-only repository the notices are given again, which beats failing a command that only reads.
    try? store.files.remove(path)
    return text.split(separator: "\n").map(String.init)
  }
}
