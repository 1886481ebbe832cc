import Markdown
import UnicodeText

/// The task-list items in a task's description: `- [ ] Write tests`.
public struct Checklist: Equatable, Sendable {
  public struct Item: Hashable, Sendable {
    /// The item's first line, as it is written.
    public let text: String
    public let isChecked: Bool
  }

  /// In the order of the description.
  public let items: [Item]
  /// Why there are no items although the description may hold some, as when it is too large to be read as Markdown.
  public let problem: TransitError?

  public var checkedCount: Int { items.count(where: \.isChecked) }
}

extension TransitTask {
  /// The task-list items in the description. It is parsed at each use, so keep the result.
  public var checklist: Checklist {
    let mayHaveItems = !description.allBytes { $0 != UInt8(ascii: "[") }
    guard mayHaveItems else { return Checklist(items: [], problem: nil) }
    do {
      let items = try checklistItems(in: Array(description.utf8))
      return Checklist(items: items.map { Checklist.Item(text: $0.text, isChecked: $0.isChecked) }, problem: nil)
    } catch {
      return Checklist(items: [], problem: error)
    }
  }

  /// The items in a version of this task's description, with their places in it.
  func checklistItems(in body: [UInt8]) throws(TransitError) -> [ChecklistItem] {
    do {
      return try ChecklistItem.read(from: body)
    } catch {
      throw checklistError(past: error)
    }
  }

  func checklistError(past limit: MarkdownLimit) -> TransitError {
    TransitError(
      .invalidFile, "The checklist of \(label) cannot be read, because the description \(limit).",
      fix: "Move that text from \(path) to a file of its own.")
  }
}
