import UnicodeText

/// The part of a file name that comes from a task's or project's name.
package enum Slug {
  /// Lower-case letters and digits of any script, joined by dashes: composed, at most 60 bytes, never empty, and
  /// legal on macOS and Windows.
  package static func make(from name: String, fallback: String) -> String {
    let words = name.lowercased().composed.unicodeScalars.filter { $0 != "'" && $0 != "’" }.split { !isKept($0) }
    var slug = ""
    for word in words.map({ String($0).drop { !$0.isLetter && !$0.isNumber } }) where !word.isEmpty {
      let longer = slug.isEmpty ? String(word) : "\(slug)-\(word)"
      guard longer.utf8.count > maximumBytes else {
        slug = longer
        continue
      }
      // Cut inside a word only where stopping before it would say too little, as in scripts without spaces.
      if slug.utf8.count < maximumBytes / 2 { slug = fitting(longer) }
      break
    }
    if slug.isEmpty { return fallback }
    return isReservedOnWindows(slug) ? "\(slug)-\(fallback)" : slug.composed
  }

  private static let maximumBytes = 60

  private static func fitting(_ text: String) -> String {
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
    ["con", "prn", "aux", "nul"].contains(slug)
      || (slug.count == 4 && ["com", "lpt"].contains(slug.prefix(3)) && slug.last?.isNumber == true)
  }
}
