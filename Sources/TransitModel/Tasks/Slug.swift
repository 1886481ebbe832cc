import UnicodeText

/// The part of a file name that comes from a task's or project's name.
package enum Slug {
  /// Joins the words of a name with dashes, keeping the letters and digits of any script in lower case.
  ///
  /// The result is in composed form, at most 60 bytes long, never empty, and legal on macOS and Windows.
  package static func make(from name: String, fallback: String) -> String {
    let slug = joinedToFit(words(in: name))
    if slug.isEmpty { return fallback }
    return isReservedOnWindows(slug) ? "\(slug)-\(fallback)" : slug.composed
  }

  private static let maximumBytes = 60

  private static func words(in name: String) -> [Substring] {
    let withoutApostrophes = name.lowercased().composed.unicodeScalars.filter { $0 != "'" && $0 != "’" }
    let runs = withoutApostrophes.split { !isKept($0) }
    return runs.compactMap { run in
      // A word cannot start with a combining mark.
      let word = String(run).drop { !$0.isLetter && !$0.isNumber }
      return word.isEmpty ? nil : word
    }
  }

  private static func joinedToFit(_ words: [Substring]) -> String {
    var slug = ""
    for word in words {
      let longer = slug.isEmpty ? String(word) : "\(slug)-\(word)"
      if longer.utf8.count > maximumBytes {
        // Cut inside a word only where stopping before it would say too little, as in scripts without spaces.
        return slug.utf8.count < maximumBytes / 2 ? cutToFit(longer) : slug
      }
      slug = longer
    }
    return slug
  }

  private static func cutToFit(_ text: String) -> String {
    var bytes = 0
    let start = text.prefix { character in
      bytes += character.utf8.count
      return bytes <= maximumBytes
    }
    return String(start.last == "-" ? start.dropLast() : start)
  }

  private static func isKept(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.properties.generalCategory {
    case .lowercaseLetter, .uppercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
      .nonspacingMark, .spacingMark:
      !scalar.properties.isDefaultIgnorableCodePoint
    default: false
    }
  }

  private static func isReservedOnWindows(_ slug: String) -> Bool {
    let isNumberedPort = slug.count == 4 && ["com", "lpt"].contains(slug.prefix(3)) && slug.last?.isNumber == true
    return isNumberedPort || ["con", "prn", "aux", "nul"].contains(slug)
  }
}
