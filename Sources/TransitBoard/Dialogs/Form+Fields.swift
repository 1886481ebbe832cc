import Terminal
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// The controls for a declared field of each kind, and what a change to them asks for.
extension Form {
  static func controls(for field: Field, value: FieldValue?, projects: [Project]) -> [Control] {
    switch field.kind {
    case .choice, .project:
      let options = options(of: field, projects: projects)
      guard !options.isEmpty else { return [] }
      let lines = options.map { $0.map(field.line) ?? Line("none") }
      return [Control(.field(field), options: lines, chosen: options.firstIndex(of: value))]
    case .text, .day, .set, .link, .links:
      return [Control(.field(field), value?.summary ?? "", placeholder: field.example)]
    case .map:
      let entries = (value?.entries ?? [:]).sorted(by: <)
      return entries.flatMap { Control.pair(of: field, key: $0.key, value: $0.value) } + Control.pair(of: field)
    }
  }

  /// Asks for the option at this place.
  private static func choose(_ index: Int, of field: Field, projects: [Project], in request: inout EditRequest)
    throws(TransitError)
  {
    guard let value = options(of: field, projects: projects)[index] else { return request.clear(field) }
    try request.set(field, to: value.project?.id.description ?? value.summary)
  }

  /// Asks for what differs from when the form opened, so that what others have changed meanwhile stays.
  ///
  /// - Parameter task: Nil for a new one, which gets all that the form holds.
  func readChange(to field: Field, of task: TransitTask?, projects: [Project], into request: inout EditRequest)
    throws(TransitError)
  {
    let role = Role.field(field)
    let typed = task == nil ? text(role) : changedText(role)
    switch field.kind {
    case .choice, .project:
      guard let index = task == nil ? chosen(role) : changedChoice(role) else { return }
      try Self.choose(index, of: field, projects: projects, in: &request)
    case .text, .day, .link:
      guard let text = typed else { return }
      if text.isBlank { request.clear(field) } else { try request.set(field, to: text) }
    case .set, .links:
      guard let text = typed else { return }
      let old = task?.typedValue(of: field)?.items ?? []
      let new = Self.items(in: text, keepingWhole: old)
      request.changeItems(
        of: field, adding: new.filter { !old.contains($0) }, removing: old.filter { !new.contains($0) })
    case .map:
      let old = task?.fields[field.key]?.entries ?? [:]
      let new = try entries(of: field, startingFrom: old)
      let changed = new.filter { old[$0.key] != $0.value }.sorted(by: <)
      request.changeEntries(of: field, setting: changed, removing: old.keys.filter { new[$0] == nil }.sorted())
    }
  }

  /// Nil stands for having no value.
  private static func options(of field: Field, projects: [Project]) -> [FieldValue?] {
    guard case .choice(let choices) = field.kind else { return projects.map(FieldValue.project) }
    let values: [FieldValue?] = choices.all.map(FieldValue.choice)
    return field.isRequired ? values : [nil] + values
  }

  /// The items between the commas of a text. An old item that holds a comma stays whole as long as its text is there.
  private static func items(in text: String, keepingWhole old: [String]) -> [String] {
    let whole = old.filter { $0.contains(",") && text.contains($0) }
    var rest = text
    for item in whole { rest = rest.replacing(item, with: "") }
    return whole + rest.split(separator: ",").map(\.trimmed).filter { !$0.isEmpty }
  }

  private func entries(of field: Field, startingFrom old: [String: String]) throws(TransitError) -> [String: String] {
    var entries: [String: String] = [:]
    for (keyControl, valueControl) in zip(controls, controls.dropFirst()) where keyControl.role == .key(field) {
      let typedKey = keyControl.input.text
      let key = old[typedKey] == nil ? typedKey.trimmed : typedKey
      let value = valueControl.input.text
      if key.isEmpty, value.isEmpty { continue }
      guard entries[key] == nil else {
        throw TransitError(
          .invalidInput, "The \(field.noun) key \(key.quoted) is given twice.", fix: "Remove one of them.")
      }
      entries[key] = value
    }
    return entries
  }
}
