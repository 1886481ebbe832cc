import CUtf8proc

extension Character {
  /// The cells that a terminal gives this character.
  package var displayWidth: Int {
    guard let first = unicodeScalars.first else { return 0 }
    if first.isKnownToBeNarrow, unicodeScalars.count == 1 { return 1 }
    let emojiSelector: Unicode.Scalar = "\u{FE0F}"
    if first.properties.isEmojiPresentation || unicodeScalars.contains(emojiSelector) { return 2 }
    return Int(utf8proc_charwidth(Int32(first.value)))
  }
}

extension Unicode.Scalar {
  /// Whether a terminal would act on this instead of showing it: a control, a line break or a change of direction.
  package var isUnprintable: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F: true  // Controls.
    case 0x2028...0x2029: true  // The line and paragraph separators.
    case 0x202A...0x202E, 0x2066...0x2069: true  // Changes of direction.
    default: false
    }
  }

  /// ASCII, box drawing and shapes such as ● fill most of a screen, so their width is not looked up.
  fileprivate var isKnownToBeNarrow: Bool { isASCII || (0x2500...0x25FC).contains(value) }

  /// What is shown for this on one line of a terminal.
  fileprivate var printable: Unicode.Scalar {
    if self == "\t" || self == "\n" { return " " }
    guard isUnprintable else { return self }
    // Unicode has a picture for each control below the space, in the same order.
    let firstPicture: Unicode.Scalar = "␀"
    guard self < " ", let picture = Unicode.Scalar(firstPicture.value + value) else { return "\u{FFFD}" }
    return picture
  }
}

extension String {
  /// The cells that a terminal gives this text.
  package var displayWidth: Int {
    if isASCII { return utf8.count }
    return reduce(0) { $0 + $1.displayWidth }
  }

  /// The text as one line that is safe to send to a terminal. Controls become their pictures, such as ␛.
  package var printable: String {
    if allBytes({ $0.isPrintableASCII }) { return self }
    guard unicodeScalars.contains(where: \.isUnprintable) else { return self }
    return String(UnicodeScalarView(unicodeScalars.map(\.printable)))
  }
}
