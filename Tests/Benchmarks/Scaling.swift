import Platform
import TestSupport

/// Gives Transit awkward inputs at 1, 4 and 10 times a size, under a memory cap, and prints how the cost grows.
///
/// It fails if a command crashes or runs out of time. `TRANSIT_BENCH_SHAPES` picks a table by its title, or
/// the shapes whose names have that text.
struct Scaling {
  let say: (String) throws -> Void

  /// Ten times this still fits in a task's file.
  private let size = Environment.current["TRANSIT_BENCH_BYTES"].flatMap { Int($0) } ?? 400_000
  private let wanted = Environment.current["TRANSIT_BENCH_SHAPES"] ?? ""

  private static let factors = [1, 4, 10]
  private static let capKilobytes = 2_000_000
  private static let mostSeconds = 120
  /// Transit ends with 1 or 2 when it refuses. Anything higher is a signal or the time limit.
  private static let highestRefusalStatus = 2

  /// What the commands that were run on one input took together.
  private struct Cost {
    var seconds = 0.0
    var megabytes = 0
    var isRefused = false
    var crashes: [String] = []
  }

  func run() throws {
    var crashes = try table("Descriptions", of: Shape.descriptions) { _, repo in
      try repo.shell("cat ../input >> .transit/tasks/T-1-one.md && cp ../input .transit/tasks/no-frontmatter.md")
      return [
        "transit show 1", "transit show 1 --json", "script -qec 'stty cols 100; PAGER=cat transit show 1' /dev/null",
        "transit board --print", "transit board --html ../board.html", "transit search a", "transit log 1",
        "transit comment 2 - < ../input", "transit show 2", "transit check 1 --add New", "transit check 1 --all",
      ]
    }
    crashes += try table("Commit messages", of: Shape.commitMessages) { _, _ in
      ["git commit -q --allow-empty -F ../input", "transit show 1", "transit sync"]
    }
    crashes += try table("Claims", of: Shape.commitMessages) { _, repo in
      // A clone reads claims only once it has made or seen one.
      try repo.transit("claim", "2")
      try repo.shell(
        """
        task=$(sed -n 's/^id: //p' .transit/tasks/T-1-one.md)
        claim=$({ echo Claim; cat ../input; } | git commit-tree 'HEAD^{tree}')
        git update-ref "refs/transit/leases/$task" "$claim"
        """)
      return ["transit list", "transit status"]
    }
    crashes += try table("Imports", of: Shape.imports) { shape, repo in
      try repo.shell("mv ../input ../\(shape.name)")
      return ["transit import --dry-run ../\(shape.name)"]
    }
    crashes += try table("Requests", of: Shape.requests) { shape, _ in
      let intent = shape.name.prefix { $0 != ":" }
      return ["transit intent \(intent) - < ../input"]
    }
    guard crashes.isEmpty else { throw Folder.Failure(description: crashes.joined(separator: "\n")) }
  }

  /// Prints a row for each shape, and returns what crashed.
  ///
  /// - Parameter commands: Prepares a new tracker, beside which the file `input` lies, and gives the commands to time.
  private func table(_ title: String, of shapes: [Shape], commands: (Shape, Folder) throws -> [String]) throws
    -> [String]
  {
    try say("\n## \(title), from \(size) bytes\n")
    try say("| | ms | 4 times | 10 times | MB at 10 times | |\n|---|--:|--:|--:|--:|---|")
    var crashes: [String] = []
    for shape in shapes where wanted.isEmpty || title == wanted || shape.name.contains(wanted) {
      let costs = try Self.factors.map { factor in
        let repo = try Sandbox().tracker(tasks: ["One", "Two"])
        try repo.sandbox.top.write("input", shape.text(size * factor))
        return try cost(of: commands(shape, repo), in: repo)
      }
      try say(row(for: shape, costs: costs))
      crashes += costs.flatMap(\.crashes).map { "\(title), \(shape.name): \($0)" }
    }
    return crashes
  }

  /// A row of the table, from one cost for each of the factors.
  private func row(for shape: Shape, costs: [Cost]) -> String {
    // GNU time counts in hundredths of a second.
    let smallestSeconds = max(0.01, costs[0].seconds)
    let ratios = costs.dropFirst().map { ($0.seconds / smallestSeconds).text + "×" }.joined(separator: " | ")
    let largest = costs[costs.count - 1]
    var remark = ""
    if costs.contains(where: { !$0.crashes.isEmpty }) {
      remark = "crashed"
    } else if largest.isRefused {
      remark = "refused"
    }
    return "| \(shape.name) | \((smallestSeconds * 1000).text) | \(ratios) | \(largest.megabytes) | \(remark) |"
  }

  /// Runs the commands. The time is the processor's, which other work on the machine changes little.
  private func cost(of commands: [String], in repo: Folder) throws -> Cost {
    var cost = Cost()
    for command in commands {
      let capped = "ulimit -v \(Self.capKilobytes); timeout \(Self.mostSeconds) \(command) > /dev/null"
      let result = try repo.attempt("time", "-f", "%U %S %M", "sh", "-c", capped)
      let figures = result.errorText.split(separator: "\n").last?.split(separator: " ").compactMap { Double($0) }
      guard let figures, figures.count == 3 else {
        throw Folder.Failure(description: "Not GNU time: \(result.errorText)")
      }
      let userSeconds = figures[0]
      let systemSeconds = figures[1]
      let kilobytes = Int(figures[2])
      cost.seconds += userSeconds + systemSeconds
      cost.megabytes = max(cost.megabytes, kilobytes / 1024)
      if result.status > Self.highestRefusalStatus {
        cost.crashes.append("`\(command)` ended with \(result.status).")
      } else if !result.succeeded {
        cost.isRefused = true
      }
    }
    return cost
  }
}
