import TransitKit
import TransitOperations
import UnicodeText

/// The flags that choose and order tasks.
enum Filter {
  static let includeClosed = Option("all", "a", help: "Include done and abandoned tasks")
  static let status = Option("status", "s", value: .status, repeats: true, help: "Only this status")
  static let withoutTag = Option(
    "without-tag", value: Placeholder(for: TaskField.tags.field), repeats: true, help: "Only without this tag")
  static let blocked = Option("blocked", help: "Only tasks that are blocked")
  static let ready = Option("ready", help: "Only tasks that `transit next` would offer")
  static let terms = Option(
    "where", "w", value: "TEXT", repeats: true, help: "A query, such as 'type:bug,chore #v2 -#later @me is:ready'")
  static let sort = Option(
    "sort", value: .one("FIELD", of: TaskQuery.Order.self), help: TaskQuery.Order.allCases.map(\.rawValue).listed("or"))
  static let limit = Option("limit", "n", value: .word("N"), help: "At most this many")

  static let allBranches = Option("all-branches", help: "Go by each task's latest version on any branch or work tree")

  /// The flags that say which tasks pass.
  static let conditions = [status] + Field.all.map(option) + [withoutTag, blocked, ready, terms]
  static let options = [includeClosed] + conditions + [sort, limit]

  /// What these flags ask for.
  ///
  /// - Parameter includingClosed: Whether closed tasks pass even without `--all`.
  static func query(from invocation: Invocation, session: Session, includingClosed: Bool = false) throws -> TaskQuery {
    var request = QueryRequest(
      today: session.context.today, includingClosed: includingClosed || invocation.has(includeClosed))
    try request.filter(byStatuses: invocation.values(status))
    for field in Field.all { try request.filter(field, by: invocation.values(option(for: field))) }
    try request.filter(TaskField.tags.field, by: invocation.values(withoutTag), isNegated: true)
    if invocation.has(blocked) { request.query.require(.blocked) }
    if invocation.has(ready) { request.query.require(.ready) }
    for text in invocation.values(terms) { try request.filter(where: text) }
    request.query.order = try invocation.choice(sort) ?? .number
    request.query.limit = try invocation.limit()
    return request.query
  }

  private static func option(for field: Field) -> Option {
    let value = Placeholder(for: field)
    let help: String
    switch field.kind {
    case .day: return Option("\(field.flag)-before", value: value, help: "Only \(field.flag) before this day")
    case .choice, .text, .project: help = "Only this \(field.noun)" + (field.isRequired ? "" : ", or none")
    case .link, .links: help = "Only with this \(field.noun), or none"
    case .set: help = "Only with this \(field.flag)"
    case .map: help = "Only with this \(field.noun) key, or key and value"
    }
    return Option(field.flag, field.letter, value: value, repeats: true, help: help)
  }
}

extension Invocation {
  func limit() throws -> Int? {
    guard let text = value(Filter.limit) else { return nil }
    if let count = Int(text), count >= 0 { return count }
    throw TransitError(
      .invalidInput, "\(text.quoted) is not a count for --limit.", fix: "Give a whole number, such as 10.")
  }
}
