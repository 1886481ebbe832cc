import Platform
import TransitModel
import UnicodeText

/// Every task file's bytes at one moment, in no order. A file is parsed only when it is asked for.
package final class TaskScan: Sendable {
  let shelves: [Shelf]
  let items: [Shelf.Item]
  /// Files that gave trouble on the quick way, and were read one by one.
  package let others: [Store.Source]
  /// Links that were not followed, and the like.
  package let skipped: [Problem]

  init(shelves: [Shelf], items: [Shelf.Item], others: [Store.Source], skipped: [Problem]) {
    (self.shelves, self.items, self.others, self.skipped) = (shelves, items, others, skipped)
  }

  package var indices: Range<Int> { items.indices }

  package func outline(at index: Int) -> TaskOutline? { items[index].row.pointee.outline }

  package func path(at index: Int) -> String { String(decoding: items[index].path, as: UTF8.self) }

  package func bytes(at index: Int) -> [UInt8] { Array(items[index].text) }

  package func index(ofPath path: String) -> Int? {
    Array(path.utf8).withUnsafeBytes { path in items.firstIndex { $0.path.isSame(as: path) } }
  }

  package func source(at index: Int) -> Store.Source {
    let bytes = bytes(at: index)
    return Store.Source(
      path: path(at: index), bytes: bytes, document: Document(bytes),
      modified: Timestamp(milliseconds: items[index].row.pointee.modified))
  }

  package func values(at index: Int, zone: Zone) -> TaskFile.Values {
    let item = items[index]
    return (item.row.pointee.isComposed ? ComposedForm.values(in: item.text) : nil)
      ?? TaskFile(Document(Array(item.text)), path: "", zone: zone).values
  }

  /// False only if none of the task's texts can have one of these words.
  ///
  /// - Parameter cores: The words' `core`s.
  package func mayContain(_ cores: [SearchText], at index: Int) -> Bool {
    guard items[index].row.pointee.isComposed, let text = SearchText(ascii: items[index].text) else { return true }
    return cores.allSatisfy(text.contains)
  }
}
