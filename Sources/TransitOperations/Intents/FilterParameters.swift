import JSONText
import TransitKit

/// The keys by which intents pick tasks. They are the command line's filters.
///
/// Where a flag can be repeated there are two keys: `type` takes one value, and `types` takes several. Schemas
/// list only the first, since `where` can ask for several too.
enum FilterParameters {
  static var all: [ParameterUse] {
    [Parameter.status().optional, statuses.unlisted] + Field.all.flatMap(parameters)
      + [withoutTag.optional, withoutTags.unlisted, blocked.optional, ready.optional, terms.optional]
  }

  /// The same for a tool whose schema lists only the commonest, and refers to another for the rest.
  static var fewListed: [ParameterUse] {
    let common = [TaskField.project.key.rawValue, TaskField.milestone.key.rawValue, terms.name]
    return all.map { parameter in
      var parameter = parameter
      parameter.isListed = common.contains(parameter.name)
      return parameter
    }
  }

  /// The query for the input. It has closed tasks too.
  static func query(from arguments: Arguments, today: Day) throws -> TaskQuery {
    var request = QueryRequest(today: today, includingClosed: true)
    try request.filter(byStatuses: alternatives(arguments.given(.status()), arguments.given(statuses)))
    for field in Field.all {
      switch field.kind {
      case .choice, .text, .set, .link:
        try request.filter(field, by: alternatives(arguments.given(one(field)), arguments.given(several(field))))
      case .links:
        try request.filter(field, by: arguments.given(several(field)) ?? [])
      case .project:
        try request.filter(field, by: alternatives(arguments.reference(field), arguments.given(several(field))))
      case .day:
        if let day = try arguments.given(before(field)) { try request.filter(field, by: [day]) }
      case .map:
        request.filter(field, byEntries: try arguments.given(entries(field)) ?? [])
      }
    }
    let unwantedTags = try alternatives(arguments.given(withoutTag), arguments.given(withoutTags))
    try request.filter(TaskField.tags.field, by: unwantedTags, isNegated: true)
    request.filter(by: .blocked, being: try arguments.given(blocked))
    request.filter(by: .ready, being: try arguments.given(ready))
    if let text = try arguments.given(terms) { try request.filter(where: text) }
    return request.query
  }

  private static let statuses = Parameter.texts("statuses")
  private static let withoutTag = Parameter.text("withoutTag")
  private static let withoutTags = Parameter.texts("withoutTags")
  private static let blocked = Parameter.flag("blocked")
  private static let ready = Parameter.flag("ready")
  private static let terms = Parameter.text(
    "where", schema: Schema.of(.string).described("type:bug,chore #v2 -#later @me"))

  private static func parameters(of field: Field) -> [ParameterUse] {
    switch field.kind {
    case .choice, .text, .set, .link: [one(field).optional, several(field).unlisted]
    case .links: [several(field).optional]
    case .project: [Parameter.uuid(field.idKey).optional, one(field).optional, several(field).unlisted]
    case .day: [before(field).optional]
    case .map: [entries(field).optional]
    }
  }

  private static func one(_ field: Field) -> Parameter<String> {
    if field.kind == .link { return .task(field.key.rawValue) }
    // A choice that a task can do without also takes `none`.
    guard case .choice(let choices) = field.kind, field.isRequired else {
      return .text(field.kind == .set ? field.flag : field.key.rawValue)
    }
    return .text(field.key.rawValue, schema: Schema.choice(among: choices.names))
  }

  private static func several(_ field: Field) -> Parameter<[String]> { .items(field.plural, of: field) }

  private static func before(_ field: Field) -> Parameter<String> { .text("\(field.key)Before") }

  private static func entries(_ field: Field) -> Parameter<[(key: String, value: String?)]> {
    .entries(field.key.rawValue, nullable: true)
  }

  private static func alternatives(_ one: String?, _ several: [String]?) -> [String] {
    guard let one else { return several ?? [] }
    return [one] + (several ?? [])
  }
}
