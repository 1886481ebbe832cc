import Platform
import TransitStore
import UnicodeText

/// Finds the task that a user means by a number, a UUID or its start, or a path.
struct TaskFinder: Sendable {
  /// The root of the tracker's repository.
  let root: FilePath
  /// Where the user is. Nil if no task may be named by a path.
  private let directory: FilePath?

  init(root: FilePath, context: Context) {
    self.root = root
    directory = context.takesPaths ? context.directory : nil
  }

  func find(_ reference: String, in snapshot: Snapshot) throws(TransitError) -> Snapshot.Entry {
    let text = reference.trimmed
    let matches = entries(namedBy: reference, in: snapshot)
    if matches.count == 1 { return matches[0] }
    guard matches.isEmpty else {
      let choices = matches.map { "\($0.task.name.quoted) (\($0.task.id))" }
      throw TransitError(
        .ambiguousTask, "\(text.quoted) could be \(choices.listed("or")).",
        fix: "Name the task by its UUID. If two share a number, `transit doctor --fix` gives one of them another.")
    }
    var cause = "There is no task \(text.quoted)."
    if let nearest = Self.nearest(to: text, among: snapshot.allTasks) {
      cause += " Did you mean \(nearest.label), \(nearest.name.quoted)?"
    }
    var error = TransitError(
      .taskNotFound, cause,
      fix: "Give a number such as T-42, the start of a UUID or a file's path; `transit list --all` shows every task.")
    error.unknownReference = text
    throw error
  }

  /// Numbers may have gaps, so a range needs only one task in it.
  func findAll(_ references: [String], in snapshot: Snapshot) throws(TransitError) -> [Snapshot.Entry] {
    var found: [Snapshot.Entry] = []
    for reference in references {
      guard let (first, last) = TaskNumber.range(reference) else {
        found.append(try find(reference, in: snapshot))
        continue
      }
      guard first <= last else {
        throw TransitError(.invalidInput, "The range \(reference) goes backwards.", fix: "Write \(last)..\(first).")
      }
      let inRange = snapshot.entries(numbered: first...last)
      guard !inRange.isEmpty else {
        throw TransitError(
          .taskNotFound, "There is no task in \(reference).", fix: "`transit list --all` shows every task.")
      }
      found += inRange
    }
    var seen: Set<UniqueID> = []
    return found.filter { seen.insert($0.task.id).inserted }
  }

  private func entries(namedBy reference: String, in snapshot: Snapshot) -> [Snapshot.Entry] {
    let text = reference.trimmed
    // As in a file, the id in `T-39 (3f9a1c2e)` decides.
    if let written = TaskReference(text), written.number != nil, let shortID = written.shortID {
      let matches = snapshot.entries(namedBy: .idPrefix(shortID))
      return matches.count > 1 ? matches.filter { $0.task.number == written.number } : matches
    }
    let readings = Self.readings(of: text)
    guard !readings.isEmpty else { return entry(atTypedPath: reference, in: snapshot).map { [$0] } ?? [] }
    var seen: Set<UniqueID> = []
    return readings.flatMap(snapshot.entries(namedBy:)).filter { seen.insert($0.task.id).inserted }
  }

  /// Eight digits could be a number or the start of a UUID, so both readings are tried.
  static func readings(of reference: String) -> [CommitMessage.Reference] {
    let text = reference.trimmed
    var readings: [CommitMessage.Reference] = []
    if let number = TaskNumber.parse(text) { readings.append(.number(number)) }
    if UniqueID.isPrefix(text) { readings.append(.idPrefix(text.lowercased())) }
    return readings
  }

  /// A path may start from where the user is, from the root, or from the folder of tasks.
  private func entry(atTypedPath typed: String, in snapshot: Snapshot) -> Snapshot.Entry? {
    guard let directory else { return nil }
    for start in [directory, root, root.appending(Layout.Kind.task.folder)] {
      let path = start.appending(typed)
      let throughRealFolders = path.parent.resolved.appending(path.name)
      guard let fromRoot = throughRealFolders.relative(to: root) else { continue }
      if let entry = snapshot.entry(at: fromRoot.string) { return entry }
    }
    return nil
  }

  /// The task to suggest for a reference that names none.
  private static func nearest(to text: String, among tasks: [TransitTask]) -> TransitTask? {
    if let number = TaskNumber.parse(text) ?? TaskNumber.parse(text.trimmingPrefix { "#Tt".contains($0) }) {
      let distances = tasks.compactMap { task in task.number.map { (task: task, distance: abs($0 - number)) } }
      return distances.min { $0.distance < $1.distance }?.task
    }
    let folded = text.caseFolded
    if folded.count >= 4, let task = tasks.first(where: { $0.id.description.hasPrefix(folded.prefix(6)) }) {
      return task
    }
    // Comparing names is slow, so only the latest tasks are considered.
    guard let name = text.nearest(among: tasks.suffix(2000).map(\.name)) else { return nil }
    return tasks.first { $0.name == name }
  }
}
