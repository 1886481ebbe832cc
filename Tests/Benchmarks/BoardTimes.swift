import Platform
import TestSupport

/// The interactive board on a pseudo-terminal of 200 by 50. Idle time is read from Linux's `/proc`.
struct BoardTimes {
  let text: String

  init(_ workload: Workload) throws {
    let terminal = try PseudoTerminal(in: workload.repo, columns: 200, rows: 50)
    try terminal.find("T-")
    func settle(_ milliseconds: Int32) { while terminal.receive(within: milliseconds) {} }
    settle(2000)

    let script = [
      ("Selecting", String(repeating: "jjjjjjjjjjljjjjjkh", count: 10)), ("Moving a card", "LHLHLHLHLH"),
      ("Searching", "/login cache" + String(repeating: "\u{7F}", count: 11) + "\r"),
    ]
    var lines = try script.map { name, keys in
      // A frame is worked out in full before its first byte is written.
      let times = try keys.map { key in
        let start = ContinuousClock.now
        terminal.type(String(key))
        guard terminal.hasOutput(within: 2000) else {
          throw Folder.Failure(description: "The key \(key) drew nothing.")
        }
        defer { settle(name == "Moving a card" ? 400 : 20) }
        return start.duration(to: .now)
      }.sorted()
      return
        "\(name), key to frame: median \(times[times.count / 2].text) ms, slowest of \(times.count) \(times[times.count - 1].text) ms."
    }

    func ticks() throws -> Int {
      let fields = try workload.repo.run(["cat", "/proc/\(terminal.process())/stat"]).text.split(separator: " ")
      return fields[13...16].compactMap { Int($0) }.reduce(0, +)
    }
    settle(5000)
    let (before, idle) = (try ticks(), Deadline(after: .seconds(60)))
    while !idle.hasPassed { terminal.receive(within: 100) }
    let share = Double(try ticks() - before) / Double(sysconf(Int32(_SC_CLK_TCK))) / 60 * 100
    lines.append("Idle for a minute, with its one background refresh: \(share.text)% of a core.")
    text = lines.joined(separator: "\n")
  }
}
