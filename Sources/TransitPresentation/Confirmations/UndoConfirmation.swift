import Terminal
import TransitKit
import UnicodeText

extension Undone {
  /// A line for each file that was taken back, or one for all if they are many.
  package var lines: [Line] {
    let mostListed = 10
    guard files.count > mostListed else { return files.map(\.line) }
    let filesByEffect = Dictionary(grouping: files, by: \.effect)
    let counts = filesByEffect.map { effect, files in "\(files.count.counting("file")) \(effect.rawValue)" }
    return [Line("Undone: ", .dim) + Line("\(summary): \(counts.sorted().listed())")]
  }
}

extension Undone.File {
  fileprivate var line: Line {
    if effect == .unchanged {
      let reason = task == nil ? "is committed or already as before, and stays" : "was already as before"
      return Line("Nothing to take back: ", .dim) + Line("\(path) \(reason)")
    }
    let label = Line("Undone: ", .dim)
    guard let task else { return label + Line("\(path) \(effect.rawValue)") }
    return label + (effect == .deleted ? task.before.confirmation("deleted") : task.line)
  }
}
