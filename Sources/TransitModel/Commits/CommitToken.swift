/// A piece of a commit message: a word in lower case, a mark of punctuation, or a line break.
struct CommitToken {
  let text: String

  var isLineBreak: Bool { text == "\n" }

  /// The task that the token names, if it names one.
  var reference: CommitMessage.Reference? {
    if text.hasPrefix("t-"), let number = TaskNumber.parse(text) { return .number(number) }
    return UniqueID.isPrefix(text) ? .idPrefix(text) : nil
  }

  /// Splits lines into tokens. Every line ends in a line break, and other white space is dropped.
  static func all(in lines: [String]) -> [CommitToken] {
    var tokens: [CommitToken] = []
    for line in lines {
      var rest = Substring(line.lowercased().replacing("’", with: "'"))
      while let first = rest.first {
        let startsWord = first.isLetter || first.isNumber
        let text = startsWord ? leadingWord(of: rest) : rest.prefix(1)
        if !first.isWhitespace { tokens.append(CommitToken(text: String(text))) }
        rest = rest[text.endIndex...]
      }
      tokens.append(CommitToken(text: "\n"))
    }
    return tokens
  }

  /// The word at the start of `text`. A dash or an apostrophe can be inside a word, but cannot end one.
  private static func leadingWord(of text: Substring) -> Substring {
    let run = text.prefix(while: isInWord)
    let last = run.lastIndex { $0 != "-" && $0 != "'" } ?? run.startIndex
    return run[...last]
  }

  private static func isInWord(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || "-_'".contains(character)
  }
}
