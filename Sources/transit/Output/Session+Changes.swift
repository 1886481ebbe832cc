import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// What the commands that change several tasks at once have in common.
extension Session {
  /// The references that operands give. A `-` stands for those on standard input, one to a line.
  ///
  /// - Parameter otherText: The command's text argument, if it has one. That may be a `-` too, but not as well.
  func references(_ operands: [String], otherText: String? = nil) throws -> [String] {
    guard operands.contains("-") else { return operands }
    guard operands.count(where: { $0 == "-" }) == 1, otherText != "-" else {
      throw UsageError(cause: "Standard input can be read only once.", fix: "Give - in only one place.")
    }
    let piped = try text(from: "-").lines.flatMap { Self.references(inLine: String($0)) }
    if piped.isEmpty { console.warn("Standard input names no task.") }
    return operands.flatMap { $0 == "-" ? piped : [$0] }
  }

  /// Prints what became of tasks, and then what follows for others.
  ///
  /// - Parameter json: What to print under `--json`, if that is not the array of the tasks.
  func confirm(_ changes: [TaskChange], json: JSON? = nil, line: (TaskChange) -> Line = \.lineOfMove) throws {
    console.warn(of: changes.flatMap(\.after.problems))
    let consequences = changes.flatMap(\.consequenceLines)
    try result(json ?? JSON(changes.map(\.after))) { changes.map(line) + consequences }
    if wantsJSON { consequences.forEach(console.note) }
    var places: [Line] = []
    for place in changes.compactMap(\.placeLine) where !places.contains(place) { places.append(place) }
    places.forEach(console.note)
  }

  /// A line of several numbers is taken apart. Any other is one reference, since a path may have spaces.
  private static func references(inLine line: String) -> [String] {
    let words = line.split(whereSeparator: \.isWhitespace).map { String($0) }
    let areAllReferences = words.allSatisfy { TaskReference($0) != nil || TaskNumber.range($0) != nil }
    return areAllReferences ? words : [line.trimmed]
  }
}

extension TaskChange {
  fileprivate var lineOfMove: Line { isChange ? line : after.confirmation(Line("is already ", .dim) + unchangedState) }

  private var unchangedState: Line { after.isApproved ? after.statusLine + ", approved" : after.statusLine }
}
