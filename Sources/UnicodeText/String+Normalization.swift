import CUtf8proc

extension String {
  /// The text in Unicode's composed form (NFC).
  package var composed: String { isASCII ? self : mapped(UTF8PROC_COMPOSE.rawValue) }

  /// The text without distinctions of case, for comparing names.
  package var caseFolded: String {
    isASCII ? lowercased() : mapped(UTF8PROC_COMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue)
  }

  /// The text without distinctions of case or accents, for searching and sorting.
  package var searchFolded: String {
    guard !isASCII else { return lowercased() }
    let bare = mapped(UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue | UTF8PROC_STRIPMARK.rawValue)
    var result = UnicodeScalarView()
    for scalar in bare.unicodeScalars {
      if !scalar.isASCII, let plain = Self.plainSpellings[scalar] {
        // Appending several scalars at once would copy all that came before.
        for letter in plain.unicodeScalars { result.append(letter) }
      } else {
        result.append(scalar)
      }
    }
    return String(result)
  }

  /// How people type the letters and quotation marks that Unicode does not decompose.
  private static let plainSpellings: [Unicode.Scalar: String] = [
    "ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "‘": "'", "’": "'", "“": "\"", "”": "\"",
  ]

  /// The text as utf8proc transforms it with these options, or unchanged if it cannot.
  private func mapped(_ options: UInt32) -> String {
    var result: UnsafeMutablePointer<UInt8>?
    let bytes = Array(withShortMarkRuns.utf8)
    let count = utf8proc_map(bytes, bytes.count, &result, utf8proc_option_t(options | UTF8PROC_STABLE.rawValue))
    defer { result?.deallocate() }
    guard count >= 0 else { return self }
    return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
  }
}
