import TransitKit
import UnicodeText

/// The box of a list item, with any mark in it. Markdown itself knows only `[ ]` and `[x]`, each followed by a space.
struct ItemBox {
  /// What stands before it on its line: the indentation and the list marker.
  let prefix: Substring
  /// Empty for an empty box.
  let mark: String
  /// Kiro puts a star after the box of a task that may be left out.
  let isOptional: Bool
  let text: Substring

  private static let ticks = ["x", "X", "✓", "✔", "✔️", "✅", "☑"]
  /// The marks that note-taking programs agree on.
  private static let meanings: [String: Status] = [
    "/": .inProgress, "~": .inProgress, "-": .abandoned, ">": .idea, "!": .idea, "?": .idea,
  ]
  private static let meaningsInKiro: [String: Status] = ["-": .inProgress, "~": .idea]
  /// Looking only so far keeps a long line from taking long.
  private static let longestPrefix = 1000

  /// Nil unless the line is a list item that starts with a box.
  init?(on line: Substring) {
    prefix = line.prefix(Self.longestPrefix).prefix(while: " \t\u{A0}>-*+.)0123456789".contains)
    let afterPrefix = line[prefix.endIndex...]
    guard afterPrefix.first == "[", prefix.last?.isWhitespace == true, prefix.contains(where: "-*+.)".contains) else {
      return nil
    }
    guard let end = afterPrefix.prefix(6).firstIndex(of: "]") else { return nil }
    mark = afterPrefix[..<end].dropFirst().trimmed
    var rest = afterPrefix[end...].dropFirst()
    let star = ["* ", "\\* "].first(where: rest.hasPrefix)
    isOptional = star != nil
    rest = rest.dropFirst(star.map { $0.count - 1 } ?? 0)
    // `[a](address)` and `[a]: address` are links.
    let isPlain = mark.isEmpty || Self.ticks.contains(mark)
    let mayFollow = rest.first.map { $0.isWhitespace || (isPlain && !"([:".contains($0)) } ?? false
    guard mark.count <= 1, mayFollow else { return nil }
    text = rest.drop(while: \.isWhitespace)
  }

  var isTicked: Bool { Self.ticks.contains(mark) }
  var hasOtherMark: Bool { !mark.isEmpty && !isTicked }

  /// The line as Markdown knows it.
  var plainLine: String { "\(prefix.replacing("\u{A0}", with: " "))[\(isTicked ? "x" : " ")] \(text)" }

  /// What another mark than a tick means. Nil if that is not known.
  func meaning(inKiro isKiro: Bool) -> Status? { (isKiro ? Self.meaningsInKiro[mark] : nil) ?? Self.meanings[mark] }

  /// The line as an item of a task's checklist, which says in words what its box cannot. Nil leaves the line as it is.
  func checklistLine(inKiro isKiro: Bool) -> String? {
    guard meaning(inKiro: isKiro) != .abandoned else { return nil }
    var notes = isOptional ? ["optional"] : []
    if hasOtherMark { notes.append(meaning(inKiro: isKiro) == .inProgress ? "in progress" : "marked \(mark)") }
    return notes.isEmpty
      ? plainLine : "\(plainLine.droppingAtEnd(while: \.isWhitespace)) (\(notes.joined(separator: ", ")))"
  }
}
