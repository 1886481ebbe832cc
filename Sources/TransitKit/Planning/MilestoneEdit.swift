import UnicodeText

/// Values for a new milestone, or changes to one. Whatever is left nil gets a default, or stays as it is.
public struct MilestoneEdit: Equatable, Sendable {
  public var name: String?
  public var due: TaskEdit.DueChange?
  /// An empty description removes it.
  public var description: String?
  public var isClosed: Bool?

  public init(name: String? = nil, due: TaskEdit.DueChange? = nil, description: String? = nil, isClosed: Bool? = nil) {
    self.name = name
    self.due = due
    self.description = description
    self.isClosed = isClosed
  }

  /// The milestone with these values. Throws if it cannot have them beside the others.
  func applied(to milestone: Milestone, among others: [Milestone]) throws(TransitError) -> Milestone {
    var new = milestone
    if let name {
      try Self.validate(name, among: others)
      new.name = name.trimmed
    }
    switch due {
    case .set(let day): new.due = day
    case .clear: new.due = nil
    case nil: break
    }
    if let description { new.description = description }
    if let isClosed { new.isClosed = isClosed }
    return new
  }

  private static func validate(_ name: String, among others: [Milestone]) throws(TransitError) {
    try TaskEdit.validate(name: name, of: "milestone")
    if TaskField.milestone.field.isCleared(by: name) {
      throw TransitError(.invalidInput, "\(name.quoted) stands for having no milestone.", fix: "Choose another name.")
    }
    guard let other = others.milestone(named: name) else { return }
    throw TransitError(
      .invalidInput, "There is a milestone \(other.name.quoted) already.",
      fix: "Choose another name, or change that one with `transit milestone edit`.")
  }
}
