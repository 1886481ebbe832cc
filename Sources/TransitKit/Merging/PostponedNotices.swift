import Platform
import TransitStore
import UnicodeText

/// What a merge or a push in the background had to say while nobody could hear it. The next command says it instead.
package struct PostponedNotices: Sendable {
  let store: Store

  private var path: FilePath { store.localFolder / "notices" }

  package func add(_ notice: String) throws {
    try store.files.createFolder(store.localFolder)
    let earlier = try store.files.read(path) ?? []
    let line = Array((notice.printable + "\n").utf8)
    if earlier.firstRange(of: line) == nil { try store.files.replace(path, with: earlier + line) }
  }

  /// Each notice is given out once.
  package func take() throws -> [String] {
    guard let text = try store.files.readText(path) else { return [] }
    // In a read-only repository the notices are given again, which beats failing a command that only reads.
    try? store.files.remove(path)
    return text.split(separator: "\n").map(String.init)
  }
}
