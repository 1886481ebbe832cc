import Git
import Platform
import TestSupport

/// Prints the figures of docs/performance.md. The arguments name the parts to run; with none, all of them run.
@main
enum Benchmark {
  private enum Part: String, CaseIterable {
    case commands, plain, comments, planning, branches, hooks, `import`, board, page, history, scaling
    case trackerBranch = "tracker-branch"
  }

  /// The parts that run on a tracker of each size.
  private static let workloadParts: Set<Part> = [.import, .commands, .hooks, .board, .page]
  /// The only size at which the boards are timed.
  private static let boardSize = 10_000

  static func main() {
    do {
      try run()
    } catch {
      try? StandardStream.error.write("\(error)\n")
      exit(1)
    }
  }

  private static func run() throws {
    let parts = try chosenParts()
    try say(describeMachine())
    if !parts.isDisjoint(with: workloadParts) {
      for size in try trackerSizes() { try run(parts, on: Workload(size: size)) }
    }
    for size in try trackerSizes() where parts.contains(.plain) && size <= 10_000 {
      let table = try CommandTimes(workload: Workload(size: size, kind: .plain)).measure()
      try say("\n## \(size) tasks without projects or tags\n\n" + table)
    }
    for size in try trackerSizes() where parts.contains(.comments) && size >= 10_000 {
      try say(
        "\n## \(size) tasks with comments\n\n"
          + CommentTimes(workload: Workload(size: size, kind: .commented)).measure())
    }
    if parts.contains(.planning) { try say("\n## Planning\n\n" + PlanningTimes().measure()) }
    if parts.contains(.branches) { try say("\n## 500 branches\n\n" + BranchTimes().measure()) }
    if parts.contains(.trackerBranch) {
      try say("\n## A tracker on its own branch\n\n" + TrackerBranchTimes().measure())
    }
    if parts.contains(.history) { try say("\n## 100,000 commits\n\n" + HistoryTimes().measure()) }
    if parts.contains(.scaling) { try Scaling(say: say).run() }
  }

  private static func run(_ parts: Set<Part>, on workload: Workload) throws {
    try say("\n## \(workload.size) tasks\n")
    if parts.contains(.import) {
      try say(
        "import: \(workload.importTime.text) ms. The hooks add \(workload.importHookTime.text) ms to its commit.\n")
    }
    if parts.contains(.commands) { try say(CommandTimes(workload: workload).measure() + "\n") }
    if parts.contains(.hooks) { try say(HookTimes(workload: workload).measure() + "\n") }
    guard workload.size == boardSize else { return }
    if parts.contains(.board) { try say(BoardTimes(workload: workload).measure()) }
    if parts.contains(.page) { try say(PageTimes(workload: workload).measure()) }
  }

  private static func chosenParts() throws -> Set<Part> {
    var parts: Set<Part> = []
    for name in CommandLine.arguments.dropFirst() {
      guard let part = Part(rawValue: name) else {
        let names = Part.allCases.map(\.rawValue).joined(separator: ", ")
        throw Folder.Failure(description: "There is no part \(name). Choose from \(names).")
      }
      parts.insert(part)
    }
    return parts.isEmpty ? Set(Part.allCases) : parts
  }

  private static func trackerSizes() throws -> [Int] {
    let words = Environment.current["TRANSIT_BENCH_SIZES"] ?? "100 1000 10000 100000"
    return try words.split(separator: " ").map { word in
      guard let size = Int(word) else {
        throw Folder.Failure(description: "TRANSIT_BENCH_SIZES has \(word). Give whole numbers, separated by spaces.")
      }
      return size
    }
  }

  private static func describeMachine() throws -> String {
    let folder = try Sandbox().top
    let git = try folder.git("--version")
    let taskwarrior = try folder.run(["task", "--version"]).line
    let cores = sysconf(Int32(_SC_NPROCESSORS_ONLN))
    return "\(git), Taskwarrior \(taskwarrior), \(cores) cores"
  }

  private static func say(_ text: String) throws { try StandardStream.output.write(text + "\n") }
}
