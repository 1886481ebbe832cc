import CUtf8proc

extension Character {
  /// The cells that a terminal gives this character.
  package var displayWidth: Int {
    guard let first = unicodeScalars.first else { return 0 }
    // Box drawing and shapes such as ● fill most of a screen.
    if first.isASCII || (0x2500...0x25FC).contains(first.value), unicodeScalars.count == 1 { return 1 }
    if first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") { return 2 }
    return Int(utf8proc_charwidth(Int32(first.value)))
  }
}

extension Unicode.Scalar {
  /// Whether a terminal would act on this instead of showing it: a control, a line break or a change of direction.
  package var isUnprintable: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension String {
  package var displayWidth: Int { isASCII ? utf8.count : reduce(0) { $0 + $1.displayWidth } }

  /// The text as one line that is safe to send to a terminal. Controls become their pictures, such as ␛.
  package var printable: String {
    guard !allBytes({ $0 &- 0x20 < 0x5F }), unicodeScalars.contains(where: \.isUnprintable) else { return self }
    return String(
      UnicodeScalarView(
        unicodeScalars.map { scalar in
          if scalar == "\t" || scalar == "\n" { return " " }
          guard scalar.isUnprintable else { return scalar }
          return (scalar.value < 0x20 ? Unicode.Scalar(0x2400 + scalar.value) : nil) ?? "\u{FFFD}"
        }))
  }
}
