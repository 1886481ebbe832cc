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

  /// Asks for any of these values, or with `isNegated` for none of them.
  ///
  /// For a day a text is the day before which it must lie, and for a map it is `KEY` or `KEY=VALUE`.
  package mutating func filter(_ field: Field, by texts: [String], isNegated: Bool = false) throws(TransitError) {
    // The board lets its viewer change this filter, so it is kept apart from the others.
    if field.kind == .project, !isNegated { return query.filter(field.key, by: .projects(texts)) }
    var alternatives: [Condition.Alternative] = []
    var words: [String] = []
    for text in texts {
      let alternative = try Condition.Alternative(field, typed: text, today: today)
      // However many words there are, one test looks them all up in one step.
      if case .field(_, .words(let word)) = alternative { words += word } else { alternatives.append(alternative) }
    }
    if !words.isEmpty { alternatives.append(.field(field, .words(words))) }
    query.require(Condition(alternatives, isNegated: isNegated))
  }

  /// Asks for any of these entries of a map. A value of nil accepts whatever the key has.
  package mutating func filter(_ field: Field, byEntries entries: [(key: String, value: String?)]) {
    query.filter(field.key, by: .entries(entries.map { FieldFilter.Entry(key: $0.key.trimmed, value: $0.value) }))
  }

  /// Asks for tasks that are in a state, or that are not. Nil asks for nothing.
  package mutating func filter(by state: TaskState, being isWanted: Bool?) {
    guard let isWanted else { return }
    query.require(Condition([.state(state)], isNegated: !isWanted))
  }

  /// Adds the terms of a text in the query syntax.
  package mutating func filter(where text: String) throws(TransitError) { try query.require(where: text, today: today) }
}
