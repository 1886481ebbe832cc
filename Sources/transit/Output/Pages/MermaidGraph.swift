import TransitKit
import UnicodeText

/// A plan as a Mermaid flowchart. An arrow leads from a task to what waits for it, and is dotted from a child.
struct MermaidGraph {
  let tree: PlanTree

  private static let styles = [
    "classDef done fill:#dafbe1,stroke:#1a7f37,color:#1f2328",
    "classDef active fill:#fff8c5,stroke:#9a6700,color:#1f2328",
    "classDef blocked fill:#ffebe9,stroke:#cf222e,color:#1f2328",
    "classDef gone fill:#f6f8fa,stroke:#8c959f,color:#57606a",
  ]

  var text: String {
    let names = Dictionary(zip(tree.tasks.map(\.id), (1...).lazy.map { "n\($0)" })) { first, _ in first }
    var nodes: [String] = []
    var edges: [String] = []
    for task in tree.tasks {
      guard let name = names[task.id] else { continue }
      nodes.append(
        Self.node(name, title: "\(task.label) \(task.name)", note: task.statusName, style: Self.style(of: task)))
      if let parent = task.parent?.foundID.flatMap({ names[$0] }) { edges.append("\(name) -.-> \(parent)") }
      for (index, link) in task.blockers.enumerated() {
        if let id = link.foundID {
          if let blocker = names[id] { edges.append("\(blocker) --> \(name)") }
        } else {
          nodes.append(Self.node("\(name)x\(index)", title: link.label, note: "missing", style: "gone"))
          edges.append("\(name)x\(index) --> \(name)")
        }
      }
    }
    return "flowchart LR\n" + (nodes + edges + Self.styles).map { "  \($0)\n" }.joined()
  }

  private static func node(_ name: String, title: String, note: String, style: String?) -> String {
    let box = "\(name)[\"\(escaped(title))<br/>\(note)\"]"
    return style.map { "\(box):::\($0)" } ?? box
  }

  private static func style(of task: TransitTask) -> String? {
    if task.isBlocked { return "blocked" }
    switch task.status {
    case .done: return "done"
    case .abandoned: return "gone"
    case .inProgress, .readyForReview: return "active"
    default: return nil
    }
  }

  /// Whatever Mermaid, HTML or Markdown would act on becomes one of Mermaid's numeric codes.
  private static func escaped(_ text: String) -> String {
    let scalars = text.printable.unicodeScalars
    return scalars.map { "\"#&<>`%$*_\\".unicodeScalars.contains($0) ? "#\($0.value);" : String($0) }.joined()
  }
}
