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
  /// The commits that a squash has quoted, newest first. The tasks that they close are not in this message's `closes`.
  package let quoted: [Quoted]
  private let lines: [String]

  package init(_ text: String) {
    (lines, quoted) = Self.separatingQuoted(text.withShortMarkRuns.lines.map(String.init))
    subject = lines.first ?? ""
  }

  /// Every task that the message names, whether or not it closes it.
  package var mentions: [Reference] {
    // A quoted message is not taken apart again, since squashes of squashes can nest without end.
    let texts = [lines] + quoted.map(\.lines)
    return texts.flatMap { CommitToken.all(in: $0).compactMap(\.reference) }
  }

  /// The tasks that the message closes, in order and once each.
  package var closes: [Reference] {
    let ownLines = repeatsAnotherSubject ? Array(lines.dropFirst()) : lines
    return ClosingPhrases.references(in: CommitToken.all(in: ownLines))
  }

  /// Whether the subject is one that git made from another commit's.
  private var repeatsAnotherSubject: Bool {
    [Self.revertOpening, "Reapply \"", "fixup!", "squash!", "amend!"].contains(where: subject.hasPrefix)
  }

  // MARK: Reverts

  private static let revertOpening = "Revert \""
  private static let revertPhrase = "This reverts commit "
  private static let shortestHash = 7

  /// The hashes, perhaps abbreviated, of the commits that this one says it reverts.
  package var revertedHashes: [String] {
    revertLines.compactMap { line in
      let hash = line.dropFirst(Self.revertPhrase.count).prefix(while: \.isHexDigit)
      return hash.count >= Self.shortestHash ? String(hash) : nil
    }
  }

  /// Whether this commit reverts a merge, and so every commit that the merge brought.
  package var revertsMerge: Bool { revertLines.contains { $0.contains(", reversing") } }

  /// The subject of the commit that this one reverts, if its own subject is the one that git gives a revert.
  package var revertedSubject: String? {
    guard subject.hasPrefix(Self.revertOpening), subject.hasSuffix("\"") else { return nil }
    return String(subject.dropFirst(Self.revertOpening.count).dropLast())
  }

  private var revertLines: [String] { lines.filter { $0.hasPrefix(Self.revertPhrase) } }
}
