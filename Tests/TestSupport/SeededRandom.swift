import Platform

/// A generator (SplitMix64) that gives the same numbers for the same seed, so that a failure can be run again.
package struct SeededRandom: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(seed) &* 0x2545_F491_4F6C_DD1D }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }

  package mutating func chance(_ percent: Int) -> Bool { number(1...100) <= percent }

  package mutating func pick<Item>(_ items: [Item]) -> Item { items[number(0...items.count - 1)] }

  /// The bytes with a few random cuts, copies and insertions.
  package mutating func mutated(_ original: [UInt8], changes: Int = 6) -> [UInt8] {
    var bytes = original
    for _ in 0..<number(1...changes) {
      let start = number(0...bytes.count)
      let range = start..<min(bytes.count, start + number(0...12))
      switch number(1...7) {
      case 1: bytes.removeSubrange(range)
      case 2: bytes.insert(UInt8(number(0...255)), at: start)
      case 3: bytes.insert(contentsOf: bytes[range], at: number(0...bytes.count))
      case 4: bytes.replaceSubrange(range, with: awkwardText().utf8)
      case 5: if chance(20) { bytes.removeSubrange(start...) }
      case 6: bytes.insert(contentsOf: pick(Self.structuralPieces).utf8, at: start)
      default: bytes.insert(contentsOf: awkwardText().utf8, at: start)
      }
    }
    return bytes
  }

  /// Text in several scripts, rich in what YAML, terminals and line ends give a meaning to.
  package mutating func awkwardText() -> String {
    (0..<number(1...6)).map { _ in pick(Self.awkwardPieces) }.joined()
  }

  /// What changes the structure of a file: YAML's syntax, conflict markers and a number that overflows.
  private static let structuralPieces = [
    "\n", "\n  ", "\n- ", "\n? ", "\n--- ", "\n%YAML 1.1\n", "\\x7e", "!!str ", "\n<<<<<<< a\n", "\n=======\n",
    "\n>>>>>>> b\n", "99999999999999999999",
  ]

  private static let awkwardPieces = [
    // Words and spaces.
    "a", "Fix", "login", " ", "  ",
    // YAML's punctuation.
    ":", ": ", "#", " #", " # ", "-", "- ", "?", ",", "[", "]", "{", "}", "&", "*", "!", "|", ">", "'", "\"", "%", "@",
    "`", "\\", "~", "=", "<<",
    // What YAML reads as something other than text.
    "no", "Null", "1.10", "0x1F", "1e3", "12:30", "2027-01-15", "---", "...",
    // Line ends, controls and invisible characters.
    "\n", "\r\n", "\r", "\t", "\0", "\u{1B}[31m", "\u{7F}", "\u{85}", "\u{A0}", "\u{2028}", "\u{202E}", "\u{FEFF}",
    "\u{FFFF}",
    // Accents, other scripts and emoji.
    "é", "e\u{301}", "\u{301}", "日本語", "Привет", "مرحبا", "हिन्दी", "🚀", "👩‍💻",
  ]
}

/// The size of a seeded test: small by default, and larger where an environment variable asks for a long run.
package func rounds(_ variable: String, default count: Int) -> Int {
  guard let text = Environment.current[variable], let asked = Int(text) else { return count }
  return asked
}

/// The steps at which a test makes something fail: every one, unless `TRANSIT_FAULT_STRIDE` asks for every Nth.
package var stepsToFail: some Sequence<Int> {
  stride(from: 1, to: .max, by: rounds("TRANSIT_FAULT_STRIDE", default: 1))
}
