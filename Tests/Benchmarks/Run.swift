import Platform
import TestSupport

/// A command whose whole process is timed, with its output going to a pipe.
struct Run {
  let folder: Folder
  /// The arguments for the nth round.
  let arguments: (Int) -> [String]
  /// Runs before the command in each round, and is not timed.
  var prepare: (Int) throws -> Void = { _ in }

  init(in folder: Folder, _ words: String...) { self.init(in: folder) { _ in words } }

  init(in folder: Folder, arguments: @escaping (Int) -> [String]) {
    self.folder = folder
    self.arguments = arguments
  }

  func preparing(_ prepare: @escaping (Int) throws -> Void) -> Run {
    var run = self
    run.prepare = prepare
    return run
  }

  func time(round: Int = 0) throws -> Duration {
    try prepare(round)
    guard chdir(folder.path.string) == 0 else { throw SystemError("enter", folder.path) }
    let process = Subprocess(arguments(round), environment: folder.environment)
    let start = ContinuousClock.now
    let result = try process.run()
    let time = start.duration(to: .now)
    guard result.succeeded else { throw Folder.Failure(description: "\(arguments(round)) failed: \(result.errorText)") }
    return time
  }

  /// The most memory that the command uses. GNU time measures it,
  /// because a child of this process would start from this one's peak.
  func peakMegabytes(round: Int) throws -> Int {
    try prepare(round)
    let report = try folder.run(["time", "-f", "%M"] + arguments(round)).errorText
    guard let kilobytes = report.split(separator: "\n").last.flatMap({ Int($0) }) else {
      throw Folder.Failure(description: "Not GNU time: \(report)")
    }
    return (kilobytes + 512) / 1024
  }

  /// The median of each. They take turns, so that a busy moment hits all alike, and the first round only warms up.
  static func medians(of runs: [Run], rounds: Int) throws -> [Duration] {
    for run in runs { _ = try run.time(round: 0) }
    var timesOfEachRun = [[Duration]](repeating: [], count: runs.count)
    for round in 1...rounds {
      for (index, run) in runs.enumerated() {
        timesOfEachRun[index].append(try run.time(round: round))
      }
    }
    return timesOfEachRun.map { $0.sorted()[rounds / 2] }
  }
}

extension Duration {
  /// In milliseconds.
  var text: String { (self / .milliseconds(1)).text }
}

extension Double {
  /// Rounded to two decimal places.
  var ratio: String { String((self * 100).rounded() / 100) }

  /// Rounded to one decimal place, or to none from 100 on.
  var text: String {
    if self >= 100 { return String(Int(rounded())) }
    return String((self * 10).rounded() / 10)
  }
}
