import JSONText
import TransitKit

/// The keys by which intents pick tasks. They are the command line's filters.
///
/// Where a flag can be repeated there are two keys: `type` takes one value, and `types` takes several.
enum FilterParameters {
  static var all: [ParameterUse] {
    [Parameter.status().optional, statuses.optional] + Field.all.flatMap(parameters)
  }

  /// The query for the input. It has closed tasks too.
  static func query(from arguments: Arguments, today: Day) throws -> TaskQuery {
    var request = QueryRequest(today: today, includingClosed: true)
    try request.filter(byStatuses: alternatives(arguments.given(.status()), arguments.given(statuses)))
    for field in Field.all {
      switch field.kind {
      case .choice, .text, .set:
        try request.filter(field, by: alternatives(arguments.given(one(field)), arguments.given(several(field))))
      case .project:
        try request.filter(field, by: alternatives(arguments.reference(field), arguments.given(several(field))))
      case .day:
        if let day = try arguments.given(before(field)) { try request.filter(field, by: [day]) }
      case .map:
        request.filter(field, byEntries: try arguments.given(entries(field)) ?? [])
      }
    }
    return request.query
  }

  private static let statuses = Parameter.texts("statuses")

  private static func parameters(of field: Field) -> [ParameterUse] {
    switch field.kind {
    case .choice, .text, .set: [one(field).optional, several(field).optional]
    case .project: [Parameter.uuid(field.idKey).optional, one(field).optional, several(field).optional]
    case .day: [before(field).optional]
    case .map: [entries(field).optional]
    }
  }

  private static func one(_ field: Field) -> Parameter<String> {
    guard case .choice(let choices) = field.kind else {
      return .text(field.kind == .set ? field.flag : field.key.rawValue)
    }
    return .text(field.key.rawValue, schema: Schema.choice(among: choices.names))
  }

  private static func several(_ field: Field) -> Parameter<[String]> { .texts(field.plural) }

  private static func before(_ field: Field) -> Parameter<String> { .text("\(field.key)Before") }

  private static func entries(_ field: Field) -> Parameter<[(key: String, value: String?)]> {
    .entries(field.key.rawValue, nullable: true)
  }

  private static func alternatives(_ one: String?, _ several: [String]?) -> [String] {
    guard let one else { return several ?? [] }
    return [one] + (several ?? [])
  }
}
