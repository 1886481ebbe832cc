import UnicodeText

/// A task that has every word of a search.
public struct SearchMatch: Sendable {
  public let task: TransitTask
  /// The line of its description, fields or comments that has most of the words that its name lacks.
  ///
  /// Nil if the name lacks none.
  public let line: String?
  /// Whether the task's name and number alone have every word.
  let isInName: Bool

  /// Nil if the task lacks one of the words.
  init?(of task: TransitTask, comments: [TaskComment], words: [SearchText]) {
    let name = SearchText(task.name)
    let label = SearchText(task.label)
    let notInName = words.filter { !name.contains($0) }
    let missing = notInName.filter { $0 != label }
    self.task = task
    isInName = missing.isEmpty
    guard !isInName else {
      line = nil
      return
    }
    let texts = task.searchedDetails + comments.map(\.text)
    let prepared = texts.map { SearchText($0) }
    guard missing.allSatisfy({ word in prepared.contains { $0.contains(word) } }) else { return nil }
    line = Self.bestLine(in: texts, for: notInName)
  }

  /// The first of the lines that have most of the words.
  private static func bestLine(in texts: [String], for words: [SearchText]) -> String? {
    var best: String?
    var bestCount = 0
    for bytes in texts.lazy.flatMap({ Array($0.utf8).split(separator: UInt8(ascii: "\n")) }) {
      let line = String(decoding: bytes, as: UTF8.self)
      let count = words.count(where: SearchText(line).contains)
      if count > bestCount {
        best = line
        bestCount = count
      }
      if bestCount == words.count { break }
    }
    return best?.trimmed.withShortMarkRuns
  }
}
