import TransitKit
import UnicodeText

/// Turns the source's parents and dependencies into links between tasks.
///
/// Only a link with a new task at one of its ends is made. The user may have removed any other on purpose.
struct Linker {
  private(set) var links: [IncomingLink] = []
  /// What could not become a link, by the task that says it.
  private(set) var unmapped: [UniqueID: [String]] = [:]

  private let held: HeldTasks
  private let targets: LinkTargets
  private var known: Set<IncomingLink> = []
  private var blockerCounts: [UniqueID: Int] = [:]
  private var haveParents: Set<UniqueID> = []

  /// More would not fit in a task's frontmatter.
  private static let mostBlockers = 1000

  /// - Parameter stated: The metadata of each incoming task, with the values that were too long to stay in it.
  init(
    _ incoming: [IncomingTask], stated: [UniqueID: [String: String]], beside held: HeldTasks, format: ImportFormat,
    scheme: LinkScheme
  ) {
    func entry(_ task: TransitTask, project: String, place: Int?) -> LinkTargets.Entry {
      LinkTargets.Entry(
        id: task.id, name: task.name, project: project.caseFolded, isAbandoned: task.status == .abandoned, place: place,
        links: scheme.read(stated[task.id] ?? task.metadata))
    }
    var entries = incoming.enumerated().map { entry($1.task, project: held.projectName(of: $1.project), place: $0) }
    if scheme.reach != .input {
      let inInput = Set(entries.map(\.id))
      let earlier = held.imported(from: format).filter { !inInput.contains($0.id) }
      entries += earlier.map { entry($0, project: $0.project?.name ?? "", place: nil) }
    }
    self.held = held
    targets = LinkTargets(entries, scheme: scheme)
    for entry in entries { addLinks(of: entry) }

    let names = Dictionary(entries.map { ($0.id, $0.links.ids.first ?? $0.name) }) { first, _ in first }
    let inCycles = CyclicLinks.among(links, of: incoming.map(\.task), beside: held)
    for link in links where inCycles.contains(link) {
      let target = names[link.target, default: ""].quoted
      unmapped[link.task, default: []].append("\(link.kind.rawValue) \(target) (which would make a cycle)")
    }
    links.removeAll(where: inCycles.contains)
  }

  private mutating func addLinks(of entry: LinkTargets.Entry) {
    if let parent = entry.links.parents.lazy.compactMap({ [targets] in targets.find($0, for: entry).found.first }).first
    {
      add(IncomingLink(.parent, of: entry.id, target: parent.id))
    } else if let text = entry.links.parents.first {
      note(unknown: [text], as: "parent", of: entry)
    }
    for text in entry.links.blockers {
      let (found, unknown) = targets.find(text, for: entry)
      for blocker in found { add(IncomingLink(.blocker, of: entry.id, target: blocker.id)) }
      note(unknown: unknown, as: "blocker", of: entry)
    }
    for text in entry.links.blocked {
      let (found, unknown) = targets.find(text, for: entry)
      for blocked in found { add(IncomingLink(.blocker, of: blocked.id, target: entry.id)) }
      note(unknown: unknown, as: "blocked task", of: entry)
    }
  }

  private mutating func add(_ link: IncomingLink) {
    guard held[link.task] == nil || held[link.target] == nil, known.insert(link).inserted else { return }
    if link.kind == .parent {
      guard held[link.task]?[.parent] == nil, haveParents.insert(link.task).inserted else { return }
    } else {
      blockerCounts[link.task, default: 0] += 1
      let count = blockerCounts[link.task, default: 0]
      if count == Self.mostBlockers + 1 {
        unmapped[link.task, default: []].append("each blocker after the first \(Self.mostBlockers)")
      }
      guard count <= Self.mostBlockers else { return }
    }
    links.append(link)
  }

  private mutating func note(unknown texts: [String], as noun: String, of entry: LinkTargets.Entry) {
    guard entry.place != nil, !texts.isEmpty else { return }
    unmapped[entry.id, default: []] += texts.map { "\(noun) \($0.quoted) (which names no single task)" }
  }
}
