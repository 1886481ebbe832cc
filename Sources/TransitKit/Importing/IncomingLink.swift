/// A parent or a blocker that an import gives to a task.
package struct IncomingLink: Hashable, Sendable {
  package enum Kind: String, Sendable {
    case parent, blocker
  }

  package let kind: Kind
  package let task: UniqueID
  package let target: UniqueID

  package init(_ kind: Kind, of task: UniqueID, target: UniqueID) {
    self.kind = kind
    self.task = task
    self.target = target
  }
}

extension TransitTask {
  /// - Parameter reference: Spells a link to a task. A link for which it gives nil is left out.
  package mutating func add(_ links: [IncomingLink], reference: (UniqueID) -> TaskReference?) {
    let (parent, blockers) = links.spelled(by: reference)
    if let parent { fields[.parent] = parent }
    if !blockers.isEmpty { fields[.blockedBy] = (fields[.blockedBy] ?? []) + blockers }
  }
}

extension [IncomingLink] {
  func spelled(by reference: (UniqueID) -> TaskReference?) -> (parent: String?, blockers: [String]) {
    func texts(of kind: IncomingLink.Kind) -> [String] {
      filter { $0.kind == kind }.compactMap { reference($0.target)?.description }
    }
    return (texts(of: .parent).first, texts(of: .blocker))
  }
}
