import CUtf8proc

extension String {
  /// The text in Unicode's composed form (NFC).
  package var composed: String { isASCII ? self : mapped(UTF8PROC_COMPOSE.rawValue) }

  /// The text without distinctions of case, for comparing names.
  package var caseFolded: String {
    isASCII ? lowercased() : mapped(UTF8PROC_COMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue)
  }

  /// The text without distinctions of case or accents, for searching.
  var searchFolded: String {
    isASCII
      ? lowercased() : mapped(UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue | UTF8PROC_STRIPMARK.rawValue)
  }

  private func mapped(_ options: UInt32) -> String {
    var result: UnsafeMutablePointer<UInt8>?
    let bytes = Array(utf8)
    let count = utf8proc_map(bytes, bytes.count, &result, utf8proc_option_t(options | UTF8PROC_STABLE.rawValue))
    defer { result?.deallocate() }
    guard count >= 0 else { return self }
    return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
  }
}
