/// The grammar of the phrases that close tasks, such as `Fixes T-1 and T-2`.
enum ClosingPhrases {
  private static let keywords: Set = [
    "close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved",
  ]
  /// Words that cancel the keyword after them: "does not fix", "partly fixes".
  private static let hedges: Set = [
    "not", "never", "cannot", "doesnt", "dont", "didnt", "wont", "cant", "longer",
    "partially", "partly", "partial", "almost", "nearly", "half",
  ]
  /// Words that may stand between a hedge and its keyword: "does not yet fully fix".
  private static let fillers: Set = [
    "yet", "fully", "completely", "entirely", "quite", "really", "actually", "properly", "totally", "always",
    "to", "a", "be", "been", "seem", "appear", "or", "nor",
  ]
  private static let listSeparators = [",", "and", "&"]

  /// Finds the tasks that the tokens close, in order and once each.
  static func references(in tokens: [CommitToken]) -> [CommitMessage.Reference] {
    var found: [CommitMessage.Reference] = []
    var seen: Set<CommitMessage.Reference> = []
    var isHedged = false
    for (index, token) in tokens.enumerated() {
      if keywords.contains(token.text) {
        if isHedged { continue }
        for reference in list(atStartOf: tokens[(index + 1)...]) where seen.insert(reference).inserted {
          found.append(reference)
        }
      } else if token.isLineBreak {
        // Text is wrapped anywhere, but a blank line ends a sentence.
        let isBlankLine = index > 0 && tokens[index - 1].isLineBreak
        if isBlankLine { isHedged = false }
      } else if !fillers.contains(token.text) {
        isHedged = hedges.contains(token.text) || token.text.hasSuffix("n't")
      }
    }
    return found
  }

  /// Reads the references after a keyword: `: T-1, T-2 and T-3`.
  ///
  /// The list goes on to the next line only where it is plainly unfinished, or where that line starts with "and".
  private static func list(atStartOf tokens: ArraySlice<CommitToken>) -> [CommitMessage.Reference] {
    var rest = tokens.first?.text == ":" ? tokens.dropFirst() : tokens
    var references: [CommitMessage.Reference] = []
    var isUnfinished = true
    while let token = rest.popFirst() {
      if let reference = token.reference {
        // "T-4.2" is the name of something else.
        if startsWithDecimals(rest) { break }
        references.append(reference)
        isUnfinished = false
      } else if !references.isEmpty, listSeparators.contains(token.text) {
        isUnfinished = true
      } else if token.isLineBreak, isUnfinished || rest.first?.text == "and" {
        isUnfinished = false
      } else {
        break
      }
    }
    return references
  }

  private static func startsWithDecimals(_ tokens: ArraySlice<CommitToken>) -> Bool {
    guard tokens.first?.text == ".", let next = tokens.dropFirst().first else { return false }
    return next.text.allSatisfy(\.isNumber)
  }
}
