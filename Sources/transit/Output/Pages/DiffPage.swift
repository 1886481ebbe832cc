import Markdown
import Terminal
import TransitKit
import TransitPresentation

/// What a branch does to the tasks, for a terminal or for a pull request.
struct DiffPage {
  let diff: BranchDiff

  private typealias Entry = (task: TransitTask, note: Line)

  func lines(width: Int) -> [Line] {
    guard !diff.isEmpty else { return [Line(noChanges, .dim)] }
    let blocks = sections.map { title, entries in
      let lines = entries.flatMap { task, note in
        Line(joining: [Line(task.name), note], separator: "  ").hanging(
          after: "  " + task.numberLine + " ", width: width)
      }
      return [Line(title, .bold)] + lines
    }
    return Line.stacking([[Line("Against \(diff.from)", .dim)]] + blocks)
  }

  var markdown: [Line] {
    guard !diff.isEmpty else { return [Line(noChanges.escapedForMarkdown)] }
    var blocks: [[Line]] = []
    for (title, entries) in sections {
      blocks.append([Line("### " + title)])
      blocks.append(entries.map(Self.item))
    }
    return Line.stacking([["## Tasks"]] + blocks)
  }

  private var noChanges: String { "No task differs from \(diff.from)." }

  private var sections: [(title: String, entries: [Entry])] {
    let all: [(title: String, entries: [Entry])] = [
      ("Added", diff.added.map { ($0, $0.typeLine + ", " + $0.statusLine) }),
      ("Changed", diff.changed.map { ($0.after, $0.after.lineOfChanges(from: $0.before)) }),
      ("Closed", diff.closed.map { ($0.after, $0.after.lineOfChanges(from: $0.before)) }),
      ("Unblocked", diff.unblocked.map { ($0, Line()) }),
      ("Deleted", diff.deleted.map { ($0, Line()) }),
    ]
    return all.filter { !$0.entries.isEmpty }
  }

  private static func item(_ entry: Entry) -> Line {
    let start = "- **\(entry.task.label)** \(entry.task.name.escapedForMarkdown)"
    guard !entry.note.isEmpty else { return Line(start) }
    return Line("\(start) (\(entry.note.rendered(for: Palette(.none)).escapedForMarkdown))")
  }
}
