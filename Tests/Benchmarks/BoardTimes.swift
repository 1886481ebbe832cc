import Platform
import TestSupport

/// The interactive board on a pseudo-terminal of 200 by 50.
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
    lines.append("Polling the folders instead: \(percentOfCoreForPolling().text)% of a core.")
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
    let process = try terminal.process()
    guard let status = try? repo.run(["cat", "/proc/\(process)/stat"]) else {
      // macOS has no /proc. Its ps gives minutes, and seconds with a fraction.
      let parts = try repo.run(["ps", "-S", "-o", "time=", "-p", String(process)]).line.split { $0 == ":" || $0 == " " }
      return parts.compactMap { Double($0) }.reduce(0) { $0 * 60 + $1 }
    }
    // These are utime, stime, cutime and cstime in proc(5).
    let ticks = status.text.split(separator: " ")[13...16].compactMap { Int($0) }.reduce(0, +)
    return Double(ticks) / Double(sysconf(Int32(_SC_CLK_TCK)))
  }

  /// What it costs to look for changes where the system does not report them, as on macOS.
  private func percentOfCoreForPolling() -> Double {
    let watcher = FolderWatcher([FolderWatcher.Folder(repo.path / ".transit")], polls: true)
    let seconds = 10.0
    let before = clock()
    let end = Deadline(after: .seconds(seconds))
    while !end.hasPassed { _ = watcher.waitForChange(atMost: end.remaining, settling: .zero) }
    return Double(clock() - before) / 1_000_000 / seconds * 100
  }
}
