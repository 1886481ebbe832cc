/// A field in which two versions of a task differ.
package struct FieldChange: Equatable, Sendable {
  package enum Subject: String, Sendable {
    case name, description, type, project, tags, due, metadata
  }

  package let subject: Subject
  /// For metadata, the key.
  package var key: String?
  /// The values as text. Nil is none.
  package let old: String?
  package let new: String?
}

extension TransitTask {
  /// The fields, other than the status and its dates, in which this differs from an earlier version.
  package func changes(from earlier: TransitTask) -> [FieldChange] {
    func change(_ subject: FieldChange.Subject, key: String? = nil, _ text: (TransitTask) -> String?) -> FieldChange? {
      text(earlier) == text(self) ? nil : FieldChange(subject: subject, key: key, old: text(earlier), new: text(self))
    }
    let fields = [
      change(.name, \.name), change(.description) { $0.description.isEmpty ? nil : $0.description },
      change(.type, \.type?.rawValue), project == earlier.project ? nil : change(.project, \.project?.name),
      change(.tags) { $0.tags.isEmpty ? nil : $0.tags.joined(separator: ", ") }, change(.due, \.due?.description),
    ]
    let keys = Set(metadata.keys).union(earlier.metadata.keys).sorted()
    return (fields + keys.map { key in change(.metadata, key: key) { $0.metadata[key] } }).compactMap(\.self)
  }
}
