/// An input that grows in one awkward direction.
struct Shape {
  let name: String
  /// The input at about so many bytes.
  let text: (Int) -> String

  init(_ name: String, text: @escaping (Int) -> String) {
    self.name = name
    self.text = text
  }

  /// - Parameter unit: What is repeated between `start` and `end`. Each `§` in it becomes the number of the repeat.
  init(_ name: String, start: String = "", _ unit: String, end: String = "") {
    self.init(name) { start + repeated(unit, to: $0) + end }
  }
}

/// `unit` as often as it fits in so many bytes, each `§` in it replaced by the number of the repeat.
private func repeated(_ unit: String, to size: Int) -> String {
  let parts = unit.split(separator: "§", omittingEmptySubsequences: false)
  guard parts.count > 1 else { return String(repeating: unit, count: size / unit.utf8.count) }
  var text = ""
  for number in 1... {
    guard text.utf8.count < size else { break }
    text += parts.joined(separator: String(number))
  }
  return text
}

/// Two units, each repeated over half of the size.
private func halves(
  _ name: String, start: String = "", _ first: String, middle: String, _ second: String, end: String = ""
)
  -> Shape
{
  Shape(name) { start + repeated(first, to: $0 / 2) + middle + repeated(second, to: $0 / 2) + end }
}

/// Two combining marks in the order that normalization has to swap.
private let unorderedMarks = "\u{301}\u{323}"

extension Shape {
  static var descriptions: [Shape] {
    [
      Shape("a pasted log", "2026-01-01 12:00:00 INFO [worker] request `GET /api/items/§` finished with 200 OK\n"),
      Shape("a checklist", "- [ ] Item §\n"),
      Shape("one-letter items", "- a\n"),
      Shape("one-letter lines", "a\n"),
      Shape("one line of words", "word "),
      Shape("one word", "w"),
      Shape("combining marks", start: "# Marks\n\n- [ ] " + String(repeating: "word ", count: 50), unorderedMarks),
      Shape("combining marks in the heading", start: "# a", unorderedMarks),
      Shape("flags", "🇳🇱"),
      Shape("curly quotes", "‘a’ "),
      Shape("nested lists", "- ", end: "[ ] x"),
      Shape("nested quotes", ">", end: " x"),
      Shape("deep lists, then blank lines", start: String(repeating: "- ", count: 199) + "[ ] x", "\n"),
      Shape("many deep lists", String(repeating: "- ", count: 99) + "a\n" + String(repeating: "+ ", count: 99) + "a\n"),
      halves("nested emphasis", "*a **a \n", middle: "b", "a** a*\n"),
      halves("nested brackets", "[", middle: "a", "]"),
      Shape("emphasis on each line", "*a*\n"),
      Shape("open images", "![[]()\n"),
      Shape("open links", "[a](<b [ (](\n"),
      Shape("open HTML", "a <!-- <? <![CDATA[ <!A\n"),
      Shape("backticks", "\\`` §`\n"),
      Shape("web addresses", String(repeating: "www.a_", count: 1000) + "\n"),
      Shape("mail addresses", String(repeating: "a@b.c ", count: 100) + "\n"),
      halves("one long definition, much used", start: "[a]: /", "u", middle: "\n\n", "[a] \n"),
      halves("one long title, much used", start: "[a]:\n/u\n'", "t\n", middle: "'\n\n", "[a] \n"),
      Shape("many definitions", "[§]: /u\n\n[§]\n\n"),
      Shape("a long table", start: "| a | b |\n|---|---|\n", "| § | *x* |\n"),
      Shape("a wide cell", start: "|a|b|\n|-|-|\n|" + String(repeating: "w", count: 900) + "|b|\n", "|a|b|\n"),
      Shape("many columns") { size in
        repeated("|a", to: size / 3) + "\n" + repeated("|-", to: size / 3) + "\n" + repeated("a\n", to: size / 3)
      },
      Shape("rules of no table", "a\n|-|-|\n"),
    ]
  }

  static var commitMessages: [Shape] {
    [
      Shape("keywords", "fix ", end: "T-1"),
      Shape("references", start: "Closes T-1", ", T-9§"),
      Shape("hedges", "not yet fully fixed T-1 "),
      Shape("one word", start: "T-1 a", "-"),
      Shape("flags", start: "T-1 ", "🇳🇱"),
      Shape("combining marks", start: "Closes T-1 a", unorderedMarks),
      Shape(
        "a squash", start: "Squashed commit of the following:\n\n",
        "commit " + String(repeating: "a", count: 40) + "§\nDate:   Fri Jan 15 09:30:00 2027 +0100\n\n    See T-1\n\n"),
      Shape("squashes of squashes") { size in
        var text = ""
        var indent = ""
        while text.utf8.count < size {
          text += "\(indent)Squashed commit of the following:\n\(indent)commit \(String(repeating: "a", count: 40))\n"
          indent += "    "
        }
        return text + indent + "See T-1"
      },
    ]
  }

  /// Each is named by its file.
  static var imports: [Shape] {
    let issue = #"{"id": "a", "title": "A", "#
    let board = #"{"name": "B", "#
    return [
      Shape("numbers.json", start: "[", "0,", end: "0]"),
      Shape("numbers", start: "[", "0,", end: "0]"),
      Shape("one-string.json", start: issue + #""description": ""#, "a", end: #""}"#),
      Shape("issues.json", #"{"id": "a§", "title": "A task with a name of ordinary length"}"# + "\n"),
      Shape("equal-ids.json", #"{"id": "a", "title": "A task with a name of ordinary length §"}"# + "\n"),
      Shape("keys.json", start: issue, #""k§": 1, "#, end: #""z": 1}"#),
      Shape("equal-keys.json", start: issue, #""k": "value", "#, end: #""z": 1}"#),
      Shape("labels.json", start: issue + #""labels": ["#, #""l§", "#, end: #""z"]}"#),
      Shape("equal-comments.json", start: issue + #""comments": ["#, #""The same words again", "#, end: #""z"]}"#),
      Shape("marks.json", start: issue + #""status": "a"#, unorderedMarks, end: #""}"#),
      Shape("projects.json", #"{"uuid": "u§", "description": "A task", "project": "Project §"}"# + "\n"),
      halves(
        "equal-cards.json", start: board + #""cards": ["#, #"{"id": "c", "name": "§"}, "#,
        middle: #"{}], "actions": ["#,
        #"{"data": {"card": {"id": "c"}}}, "#, end: "{}]}"),
      halves(
        "shared-label.json", start: board + #""labels": [{"id": "l", "name": ""#, "a",
        middle: #""}], "cards": [{"idMembers": [], "idLabels": ["#, #""l", "#, end: #""l"]}]}"#),
      halves(
        "board-keys.json", start: board, #""k§": 1, "#, middle: #""cards": ["#,
        #"{"id": "c§", "name": "A card with a name of ordinary length"}, "#, end: "{}]}"),
      Shape("backup-projects.json") { size in
        let projects = (0..<size / 80).map {
          #"{"projectId": "00000000-0000-4000-8000-\#(100_000_000_000 + $0)", "name": "P\#($0)"}"#
        }
        return #"{"version": 1, "tasks": [], "projects": [\#(projects.joined(separator: ","))]}"#
      },
      halves("columns.csv", start: "name", ",label", middle: "\n", "A task with a name of ordinary length §\n"),
      halves("long-title.csv", start: "name,", "t", middle: "\n", "A task with a name of ordinary length §,x\n"),
      Shape("equal-rows.csv", start: "name\n", "A task with a name of ordinary length\n"),
      Shape("pairs.txt", start: "Task", " k:value"),
      halves("contexts.txt", start: "Task +", "p", middle: "", " @a"),
      Shape("items.md", "- [ ] A task with a name of ordinary length §\n  - [x] A step\n"),
      Shape("tags.md", start: "- [ ] Task", " #a"),
      halves("long-heading.md", start: "## ", "h", middle: "\n", "- [ ] a\n"),
    ]
  }

  /// Each is an intent's name, a colon and what grows.
  static var requests: [Shape] {
    let task = #"{"task": {"displayId": 1}, "#
    return [
      Shape("update-checklist: new items", start: task + #""add": ["#, #""A new item §", "#, end: #""z"]}"#),
      halves(
        "update-checklist: ticks", start: task + #""add": ["#, #""Item §", "#, middle: #""Item 0"], "check": ["#,
        #""Item §", "#, end: #""Item 0"]}"#),
      Shape("add-comment: one string", start: task + #""text": ""#, "a", end: #""}"#),
      Shape("update-task: tags", start: task + #""tags": ["#, #""t§", "#, end: #""z"]}"#),
      Shape("update-metadata: keys", start: task + #""metadata": {"#, #""k§": "v", "#, end: #""z": "v"}}"#),
      Shape("update-task: keys", start: task, #""k§": 1, "#, end: #""z": 1}"#),
    ]
  }
}
