import UnicodeText

/// What a commit message says about tasks.
package struct CommitMessage: Sendable {
  /// A task as a message names it.
  package enum Reference: Hashable, Sendable, CustomStringConvertible {
    case number(Int)
    /// The first 8 or more characters of a UUID, in lower case.
    case idPrefix(String)

    package var description: String {
      switch self {
      case .number(let number): TaskNumber.label(number)
      case .idPrefix(let prefix): prefix
      }
    }

    package func names(_ task: TransitTask) -> Bool {
      switch self {
      case .number(let number): task.number == number
      case .idPrefix(let prefix): task.id.description.hasPrefix(prefix)
      }
    }
  }

  /// An extended regular expression that every message with a reference matches, in any case.
  package static let referencePattern = "t-[0-9]|[0-9a-f]{8}"

  package let subject: String
  /// The commits that a squash has quoted, newest first. What they close, this message does not.
  package let quoted: [Quoted]
  private let lines: [String]

  package init(_ text: String) {
    (lines, quoted) = Self.separatingQuoted(text.withShortMarkRuns.lines.map(String.init))
    subject = lines.first ?? ""
  }

  /// Every task that the message names, whether or not it closes it.
  package var mentions: [Reference] {
    // A quoted message is not taken apart again, since squashes of squashes can nest without end.
    ([lines] + quoted.map(\.lines)).flatMap { Self.tokens($0).compactMap(\.reference) }
  }

  /// The tasks that the message closes, in order and once each.
  package var closes: [Reference] {
    let tokens = Self.tokens(repeatsAnotherSubject ? Array(lines.dropFirst()) : lines)
    var found: [Reference] = []
    var seen: Set<Reference> = []
    var isHedged = false
    for (index, token) in tokens.enumerated() {
      if Self.keywords.contains(token.text) {
        if !isHedged { found += Self.list(in: tokens[(index + 1)...]).filter { seen.insert($0).inserted } }
      } else if token.isLineBreak {
        // Text is wrapped anywhere, but a blank line ends a sentence.
        if index > 0, tokens[index - 1].isLineBreak { isHedged = false }
      } else if !Self.fillers.contains(token.text) {
        isHedged = Self.hedges.contains(token.text) || token.text.hasSuffix("n't")
      }
    }
    return found
  }

  /// The hashes, perhaps abbreviated, of the commits that this one says it reverts.
  package var revertedHashes: [String] {
    let phrase = "This reverts commit "
    return lines.filter { $0.hasPrefix(phrase) }.map { String($0.dropFirst(phrase.count).prefix(while: \.isHexDigit)) }
      .filter { $0.count >= 7 }
  }

  /// Whether what this reverts is a merge, and so every commit that the merge brought.
  package var revertsMerge: Bool {
    lines.contains { $0.hasPrefix("This reverts commit ") && $0.contains(", reversing") }
  }

  /// The subject of the commit that this one reverts, if its own subject is the one that git gives a revert.
  package var revertedSubject: String? {
    let opening = "Revert \""
    guard subject.hasPrefix(opening), subject.hasSuffix("\"") else { return nil }
    return String(subject.dropFirst(opening.count).dropLast())
  }

  /// Whether the subject is one that git made from another commit's.
  private var repeatsAnotherSubject: Bool {
    ["Revert \"", "Reapply \"", "fixup!", "squash!", "amend!"].contains(where: subject.hasPrefix)
  }

  // MARK: Grammar

  /// A word in lower case, a mark of punctuation, or a line break.
  private struct Token {
    let text: String

    var reference: Reference? {
      if text.hasPrefix("t-"), let number = TaskNumber.parse(text) { return .number(number) }
      return UniqueID.isPrefix(text) ? .idPrefix(text) : nil
    }

    var isLineBreak: Bool { text == "\n" }
    var isWord: Bool { text.first.map { $0.isLetter || $0.isNumber } ?? false }
  }

  private static let keywords: Set = [
    "close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved",
  ]
  private static let hedges: Set = [
    "not", "never", "cannot", "doesnt", "dont", "didnt", "wont", "cant", "longer",
    "partially", "partly", "partial", "almost", "nearly", "half",
  ]
  /// Words that may stand between a hedge and its keyword: "does not yet fully fix".
  private static let fillers: Set = [
    "yet", "fully", "completely", "entirely", "quite", "really", "actually", "properly", "totally", "always",
    "to", "a", "be", "been", "seem", "appear", "or", "nor",
  ]

  private static func tokens(_ lines: [String]) -> [Token] {
    var tokens: [Token] = []
    for line in lines {
      var rest = Substring(line.lowercased().replacing("’", with: "'"))
      while let first = rest.first {
        let word = first.isLetter || first.isNumber ? leadingWord(of: rest) : rest.prefix(1)
        if !first.isWhitespace { tokens.append(Token(text: String(word))) }
        rest = rest[word.endIndex...]
      }
      tokens.append(Token(text: "\n"))
    }
    return tokens
  }

  /// A dash or an apostrophe belongs to a word only inside it.
  private static func leadingWord(of text: Substring) -> Substring {
    let run = text.prefix(while: isInWord)
    return run[...(run.lastIndex { $0 != "-" && $0 != "'" } ?? run.startIndex)]
  }

  private static func isInWord(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || "-_'".contains(character)
  }

  /// The references after a keyword: `: T-1, T-2 and T-3`.
  private static func list(in tokens: ArraySlice<Token>) -> [Reference] {
    var rest = tokens.first?.text == ":" ? tokens.dropFirst() : tokens
    var references: [Reference] = []
    var mayWrap = true
    while let token = rest.popFirst() {
      if let reference = token.reference {
        // "T-4.2" is some other thing's name.
        if rest.first?.text == ".", rest.dropFirst().first?.text.allSatisfy(\.isNumber) == true { break }
        references.append(reference)
        mayWrap = false
      } else if !references.isEmpty, [",", "and", "&"].contains(token.text) {
        mayWrap = true
      } else if token.isLineBreak, mayWrap || rest.first?.text == "and" {
        mayWrap = false
      } else {
        break
      }
    }
    return references
  }
}
