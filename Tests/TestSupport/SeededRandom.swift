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
      case 5: bytes.removeLast(chance(20) ? bytes.count - start : 0)
      case 6:
        bytes.insert(
          contentsOf: pick([
            "\n", "\n  ", "\n- ", "\n? ", "\n--- ", "\n%YAML 1.1\n", "\\x7e", "!!str ", "\n<<<<<<< a\n", "\n=======\n",
            "\n>>>>>>> b\n", "99999999999999999999",
          ]).utf8, at: start)
      default: bytes.insert(contentsOf: awkwardText().utf8, at: start)
      }
    }
    return bytes
  }

  /// Text in several scripts, rich in what YAML, terminals and line ends give a meaning to.
  package mutating func awkwardText() -> String {
    let pieces = [
      "a", "Fix", "login", " ", "  ", ":", ": ", "#", " #", " # ", "-", "- ", "?", ",", "[", "]", "{", "}", "&", "*",
      "!", "|",
      ">", "'", "\"", "%", "@", "`", "\\", "~", "=", "<<", "no", "Null", "1.10", "0x1F", "1e3", "12:30", "2027-01-15",
      "---", "...",
      "\n", "\r\n", "\r", "\t", "\0", "\u{1B}[31m", "\u{7F}", "\u{85}", "\u{A0}", "\u{2028}", "\u{202E}", "\u{FEFF}",
      "\u{FFFF}",
      "é", "e\u{301}", "\u{301}", "日本語", "Привет", "مرحبا", "हिन्दी", "🚀", "👩‍💻",
    ]
    return (0..<number(1...6)).map { _ in pick(pieces) }.joined()
  }
}

/// The size of a seeded test: small by default, and larger where an environment variable asks for a long run.
package func rounds(_ variable: String, default count: Int) -> Int {
  Environment.current[variable].flatMap { Int($0) } ?? count
}
