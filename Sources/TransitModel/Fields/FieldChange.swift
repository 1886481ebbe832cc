/// One thing in which two versions of a task differ.
package struct FieldChange: Equatable, Sendable {
  package enum Subject: Equatable, Sendable {
    case name
    case description
    case approval
    case field(Field)

    /// Its key in JSON.
    package var key: String {
      switch self {
      case .name: "name"
      case .description: "description"
      case .approval: "approved"
      case .field(let field): field.key.rawValue
      }
    }

    /// What a sentence calls it.
    package var noun: String {
      switch self {
      case .name, .description: key
      case .approval: "approval"
      case .field(let field): field.kind == .links ? field.noun + "s" : field.noun
      }
    }
  }

  package let subject: Subject
  /// In a map, the key whose value differs.
  package var key: String?
  /// The values as text. Nil means that there is none.
  package let old: String?
  package let new: String?
}

extension TransitTask {
  /// What differs from an earlier version, apart from the status and the dates.
  package func changes(from earlier: TransitTask) -> [FieldChange] {
    var comparisons = [
      FieldChange(subject: .name, old: earlier.name, new: name),
      FieldChange(subject: .description, old: earlier.descriptionIfAny, new: descriptionIfAny),
    ]
    // An approval that ends because the status moves on is no change of its own.
    if isApproved, !earlier.isApproved {
      comparisons.append(FieldChange(subject: .approval, old: "false", new: "true"))
    }
    for field in Field.all {
      comparisons += Self.comparisons(of: field, from: earlier.fields[field.key], to: fields[field.key])
    }
    return comparisons.filter { $0.old != $0.new }
  }

  private var descriptionIfAny: String? { description.isEmpty ? nil : description }

  private static func comparisons(of field: Field, from old: FieldValue?, to new: FieldValue?) -> [FieldChange] {
    if field.holdsLinks { return comparisons(ofLinksIn: field, from: old?.texts ?? [], to: new?.texts ?? []) }
    guard field.kind == .map else { return [FieldChange(subject: .field(field), old: old?.summary, new: new?.summary)] }
    let oldEntries = old?.entries ?? [:]
    let newEntries = new?.entries ?? [:]
    // Where the default branch was is a note of Transit's own, which comes and goes with a change of status.
    let keys = Set(oldEntries.keys).union(newEntries.keys).subtracting([MetadataKey.closingBase]).sorted()
    return keys.map { FieldChange(subject: .field(field), key: $0, old: oldEntries[$0], new: newEntries[$0]) }
  }

  /// A reference that has only gained its id or its number has not changed.
  private static func comparisons(ofLinksIn field: Field, from old: [String], to new: [String]) -> [FieldChange] {
    if old == new { return [] }
    if old.allSatisfy(ReferenceList(new).contains), new.allSatisfy(ReferenceList(old).contains) { return [] }
    func labels(of texts: [String]) -> String? {
      texts.isEmpty ? nil : texts.map { TaskReference($0)?.label ?? $0 }.joined(separator: ", ")
    }
    return [FieldChange(subject: .field(field), old: labels(of: old), new: labels(of: new))]
  }
}
