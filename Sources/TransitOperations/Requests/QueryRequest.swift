import TransitKit
import UnicodeText

/// Turns the filters that someone typed into a typed query.
///
/// Flags and intents both go through this, so they accept the same filters and read them in the same way.
package struct QueryRequest {
  /// The order and the limit need no reading, and are set on this directly.
  package var query = TaskQuery()
  private let today: Day

  /// - Parameter today: The day from which `friday` and `3d` are counted.
  package init(today: Day, includingClosed: Bool) {
    self.today = today
    query.includesClosed = includingClosed
  }

  package mutating func filter(byStatuses texts: [String]) throws(TransitError) {
    query.statuses = try texts.map(Status.init(typed:))
  }

  /// Asks for any of these values. For a day the one text is the day before which it must lie, and for a map each text
  /// is a key that it must have.
  package mutating func filter(_ field: Field, by texts: [String]) throws(TransitError) {
    var values: [FieldValue] = []
    for text in texts where field.kind != .map { values.append(try field.value(typed: text, today: today)) }
    switch field.kind {
    case .choice: query.filter(field.key, by: .choices(values.compactMap(\.choice)))
    case .text, .set: query.filter(field.key, by: .words(values.map(\.summary)))
    case .project: query.filter(field.key, by: .projects(texts))
    case .day: if let day = values.last?.day { query.filter(field.key, by: .before(day)) }
    case .map: filter(field, byEntries: texts.map { (key: $0, value: nil) })
    }
  }

  /// Asks for any of these entries of a map. A value of nil accepts whatever the key has.
  package mutating func filter(_ field: Field, byEntries entries: [(key: String, value: String?)]) {
    query.filter(field.key, by: .entries(entries.map { FieldFilter.Entry(key: $0.key.trimmed, value: $0.value) }))
  }
}
