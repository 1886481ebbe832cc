import Git
import Platform
import TestSupport

/// Prints the figures of docs/performance.md. An argument picks parts: commands, hooks, import, history, board or
/// scaling.
@main
enum Benchmark {
  static func main() {
    do {
      try run()
    } catch {
      try? StandardStream.error.write("\(error)\n")
      exit(1)
    }
  }

  private static func run() throws {
    let parts = CommandLine.arguments.dropFirst()
    let sizes = (Environment.current["TRANSIT_BENCH_SIZES"] ?? "100 1000 10000 100000").split(separator: " ").compactMap
    { Int($0) }
    let wants = { (part: String) in parts.isEmpty || parts.contains(part) }
    let (sandbox, git) = (try Sandbox(), try Sandbox().top.git("--version"))
    try say(
      "\(git), Taskwarrior \(sandbox.top.run(["task", "--version"]).line), \(sysconf(Int32(_SC_NPROCESSORS_ONLN))) cores"
    )

    for size in sizes where parts.isEmpty || parts.contains(where: { $0 != "history" && $0 != "scaling" }) {
      let workload = try Workload(size: size)
      try say("\n## \(size) tasks\n")
      if wants("import") { try say("import: \(workload.importTime.text) ms\n") }
      if wants("commands") { try say(CommandTimes(workload).table + "\n") }
      if wants("hooks") { try say(HookTimes(workload).text + "\n") }
      if wants("board"), size == 10_000 { try say(BoardTimes(workload).text) }
    }
    if wants("history") { try say("\n## 100,000 commits\n\n" + HistoryTimes().text) }
    if wants("scaling") { try Scaling(say: say).run() }
  }

  private static func say(_ text: String) throws { try StandardStream.output.write(text + "\n") }
}
