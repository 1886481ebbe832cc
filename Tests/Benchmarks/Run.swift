import Platform
import TestSupport

/// A command whose whole process is timed, with its output going to a pipe.
struct Run {
  let folder: Folder
  /// The arguments for the nth round.
  let arguments: (Int) -> [String]
  /// Not timed.
  var prepare: (Int) throws -> Void = { _ in }

  init(in folder: Folder, _ words: String...) { self.init(in: folder) { _ in words } }

  init(in folder: Folder, arguments: @escaping (Int) -> [String]) {
    (self.folder, self.arguments) = (folder, arguments)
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

  /// GNU time measures it, because a child of this process would start from this one's peak.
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
    let times = try (0...rounds).map { round in try runs.map { try $0.time(round: round) } }.dropFirst()
    return runs.indices.map { index in times.map { $0[index] }.sorted()[rounds / 2] }
  }
}

extension Duration {
  /// In milliseconds.
  var text: String { (self / .milliseconds(1)).text }
}

extension Double {
  var ratio: String { String((self * 100).rounded() / 100) }

  var text: String { self >= 100 ? String(Int(rounded())) : String((self * 10).rounded() / 10) }
}
