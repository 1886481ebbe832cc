import UnicodeText

extension String {
  /// The text as one line of Markdown that shows just as it is.
  package var escapedForMarkdown: String {
    var result = ""
    for scalar in printable.unicodeScalars {
      if "\\`*_[]<>|~&".unicodeScalars.contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result
  }
}
