/// Keeps the references among tasks that arrive together pointing at each other, whatever numbers they get here.
struct ArrivingReferences: Sendable {
  private var byIDStart: [UInt32: TaskReference] = [:]
  private var byFormerNumber: [Int: TaskReference] = [:]

  /// - Parameters:
  ///   - formerNumber: The task's number where it comes from, if that is known.
  ///   - number: Its number here.
  mutating func add(_ id: UniqueID, formerNumber: Int?, number: Int?) {
    let reference = TaskReference(to: id, number: number)
    byIDStart[id.firstWord] = reference
    if let formerNumber { byFormerNumber[formerNumber] = reference }
  }

  /// The reference as it should be written here. Nil if its number still holds, or its task is not among these.
  func spelling(of text: String) -> String? {
    guard let stated = TaskReference(text), let number = stated.number else { return nil }
    let target = stated.idStart == nil ? byFormerNumber[number] : stated.idStart.flatMap { byIDStart[$0] }
    guard let target, target.number != number else { return nil }
    return target.description
  }
}
