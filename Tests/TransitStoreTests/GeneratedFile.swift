import TestSupport
import TransitModel

/// A task file as a person might have typed it, made of parts whose bytes and owners are known.
struct GeneratedFile {
  /// Whole lines. `field` is nil for comments, blank lines and unknown keys.
  typealias Part = (field: FieldKey?, text: String)

  let prefix: String
  let parts: [Part]
  let suffix: String
  private let lineEnd: String

  init(_ random: inout SeededRandom) {
    func comment() -> String { random.chance(25) ? random.pick([" # note", "  # ünï: \"code\" 日本語", " #"]) : "" }
    func line(_ field: FieldKey, _ keys: [String], _ values: [String]) -> Part {
      (field, "\(random.pick(keys)):\(random.pick([" ", " ", "   "]))\(random.pick(values))\(comment())\n")
    }
    let known: [Part] = [
      line(.id, ["id", "ID"], ["3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41", "\"3F9A1C2E-7B1D-4C55-9A0E-2D6F0C8B7E41\""]),
      line(
        .name, ["name", "Name", "title"],
        ["Plain", "'it''s'", "\"esc\\u00e9\"", "Fix: it", "fix #12", "[WIP] 🚀", "@привет", "!x y"]),
      line(.status, ["status", "Status"], ["idea", "\"done\"", "In Progress", "'spec'"]),
      line(.type, ["type", "TYPE"], ["bug", "Docs", "'chore'"]),
      line(.due, ["due"], ["2027-01-15", "'15 Jan 2027'", "", "~"]),
      line(.priority, ["priority", "Priority"], ["high", "P0", "'low'", "whenever", "[a]"]),
      line(.assignee, ["assignee"], ["ann", "@ann", "[ann]", "[ann, bob]", "\"Ann Lee\""]),
      line(.parent, ["parent"], ["T-1", "1", "T-1 (0000000a)", "the big one", "~"]),
      random.chance(50)
        ? line(
          .blockedBy, ["blockedBy", "blocked_by"], ["[T-1, 2]", "T-1", "1, 2", "[]", "['T-1 (0000000a)', legal]"])
        : (.blockedBy, random.pick(["blockedBy:\n- T-1\n- 2\n", "blockedBy:\n    - \"T-1\"\n    - T-2 (0000000b)\n"])),
      line(.completionDate, ["completionDate", "completion_date"], ["2026-01-01 09:30"]),
      line(.lastStatusChangeDate, ["lastStatusChangeDate"], ["2026-01-01T09:30:00Z"]),
      random.chance(50)
        ? line(.tags, ["tags"], ["[a, b]", "[ 'a' ,\"é\" ]", "a, b", "[]", "[@home, a]", "[\n  a,\n  b,\n]"])
        : (.tags, random.pick(["tags:\n- a\n- b\n", "tags:\n    - 'a'\n    - é #1\n"])),
      (
        .metadata,
        random.pick([
          "metadata:\n  a: 1.10\n  b: 'x'\n", "metadata:\n\ta: #1\n", "metadata: {a: 1, b: \"2\"}\n", "metadata: {}\n",
          "metadata:\n",
          "metadata:\n    b: |\n      line\n      # not a comment\n    a: x: y\n",
        ])
      ),
    ]
    let others = [
      "# a comment\n", "\n", "#\n", "owner: @me\n",
      "nested:\n  deep:\n    - {a: [1, 2]}\n    # inner\n    - status: done\n",
      "text: |+\n  kept: as is\n\n  name: not a key\n", "folded: >-\n  one\n  two\n", "ключ: значение\n",
      "anchor: &a [1]\nalias: *a\n",
      "quoted: \"over\n  two lines\"\n", "list:\n- 1\n- 2\n",
    ]
    var chosen = known.filter { _ in random.chance(75) }
    for text in others where random.chance(35) { chosen.append((field: nil, text: text)) }
    parts = chosen.shuffled(using: &random)
    prefix = random.pick(["", "", "\u{FEFF}", "\n"]) + random.pick(["---\n", "--- \n"])
    suffix = random.pick([
      "---", "---\n", "---\nBody\n", "---\n\n# Head\n\n---\nstatus: not a key\n\n\n",
      "...\nمرحبا  \n\tno final newline",
    ])
    lineEnd = random.chance(30) ? "\r\n" : "\n"
  }

  var bytes: [UInt8] { bytes(of: prefix + parts.map(\.text).joined() + suffix) }

  func bytes(of text: String) -> [UInt8] { Array(text.replacing("\n", with: lineEnd).utf8) }
}
