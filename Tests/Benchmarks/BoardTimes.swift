import Platform
import TestSupport

/// The interactive board on a pseudo-terminal of 200 by 50. Idle time is read from Linux's `/proc`.
struct BoardTimes {
  private struct Activity {
    let name: String
    let keys: String
    /// How long the screen must stay still before the next key is pressed.
    var quietMilliseconds: Int32 = 20
  }

  private static let backspace = "\u{7F}"
  private static let searchText = "login cache"
  private static let activities = [
    Activity(name: "Selecting", keys: String(repeating: "jjjjjjjjjjljjjjjkh", count: 10)),
    Activity(name: "Moving a card", keys: "LHLHLHLHLH", quietMilliseconds: 400),
    Activity(name: "Searching", keys: "/" + searchText + String(repeating: backspace, count: searchText.count) + "\r"),
  ]

  private let repo: Folder
  private let terminal: PseudoTerminal

  init(workload: Workload) throws {
    repo = workload.repo
    terminal = try PseudoTerminal(in: workload.repo, columns: 200, rows: 50)
  }

  func measure() throws -> String {
    try terminal.find("T-")
    waitForQuiet(milliseconds: 2000)
    var lines = try Self.activities.map(measure)
    waitForQuiet(milliseconds: 5000)
    let idlePercent = try percentOfCoreInIdleMinute()
    lines.append("Idle for a minute, with its one background refresh: \(idlePercent.text)% of a core.")
    return lines.joined(separator: "\n")
  }

  private func measure(_ activity: Activity) throws -> String {
    var times: [Duration] = []
    for key in activity.keys {
      times.append(try timeToFrame(after: key))
      waitForQuiet(milliseconds: activity.quietMilliseconds)
    }
    times.sort()
    let median = times[times.count / 2]
    let slowest = times[times.count - 1]
    return "\(activity.name), key to frame: median \(median.text) ms, slowest of \(times.count) \(slowest.text) ms."
  }

  /// A frame is worked out in full before its first byte is written, so this waits only for that byte.
  private func timeToFrame(after key: Character) throws -> Duration {
    let start = ContinuousClock.now
    try terminal.type(String(key))
    // This is well under the minute after which the board redraws by itself.
    guard terminal.hasOutput(within: 20_000) else { throw Folder.Failure(description: "The key \(key) drew nothing.") }
    return start.duration(to: .now)
  }

  private func waitForQuiet(milliseconds: Int32) {
    while terminal.receive(within: milliseconds) {}
  }

  private func percentOfCoreInIdleMinute() throws -> Double {
    let seconds = 60.0
    let secondsBefore = try processorSeconds()
    let end = Deadline(after: .seconds(seconds))
    while !end.hasPassed { terminal.receive(within: 100) }
    let secondsUsed = try processorSeconds() - secondsBefore
    return secondsUsed / seconds * 100
  }

  /// The processor time that the board and its children have used so far.
  private func processorSeconds() throws -> Double {
    let fields = try repo.run(["cat", "/proc/\(terminal.process())/stat"]).text.split(separator: " ")
    // These are utime, stime, cutime and cstime in proc(5).
    let ticks = fields[13...16].compactMap { Int($0) }.reduce(0, +)
    return Double(ticks) / Double(sysconf(Int32(_SC_CLK_TCK)))
  }
}
