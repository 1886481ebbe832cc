import TransitModel
import UnicodeText

extension TaskFile {
  /// The bytes of a new file with these values. They are read back to be sure of them.
  package static func composing(_ values: Values, path: String) throws(TransitError) -> [UInt8] {
    let scalars: [(FieldKey, YAMLScalar?)] = [
      (.id, .literal(values.id)), (.displayId, .literal(values.number)), (.name, values.name.map { .text($0) }),
      (.status, values.lifecycle.status.map { .text($0.rawValue) }), (.type, values.type.map { .text($0.rawValue) }),
      (.project, values.project.map { .text($0) }), (.tags, values.tags.isEmpty ? nil : .list(values.tags)),
      (.due, .literal(values.due)), (.creationDate, .literal(values.creationDate)),
      (.lastStatusChangeDate, .literal(values.lifecycle.lastChange)),
      (.completionDate, .literal(values.lifecycle.completion)), (.modificationDate, .literal(values.modificationDate)),
    ]
    var head = scalars.compactMap { field, scalar in scalar.map { "\(field.rawValue): \($0.rendered())\n" } }.joined()
    if !values.metadata.isEmpty { head += "\(FieldKey.metadata.rawValue):\n" }
    for (key, value) in values.metadata.sorted(by: <) {
      head += "  \(YAMLScalar.text(key).rendered()): \(YAMLScalar.text(value).rendered())\n"
    }
    var blank = Document([])
    blank.description = values.description
    let bytes = Array("---\n\(head)---\n".utf8) + blank.body
    try Document.checkLimits(fileBytes: bytes.count, frontmatterBytes: head.utf8.count, path: path)
    let read = bytes.withUnsafeBytes(ComposedForm.values) ?? TaskFile(Document(bytes), path: path, zone: .utc).values
    guard read == values else { throw Document.unsafeEdit(of: path) }
    return bytes
  }
}

extension TaskFile.Values {
  /// Everything about a task, with its project by the stem.
  package init(_ task: TransitTask) {
    self.init(
      id: task.id, number: task.number, name: task.name, lifecycle: task.lifecycle, type: task.type,
      project: task.project?.stem, due: task.due, creationDate: task.creationDate,
      modificationDate: task.modificationDate, metadata: task.metadata, description: task.description)
    add(tags: task.tags)
  }

  mutating func add(tags new: [String]) {
    guard !new.isEmpty else { return }
    var keys = Set(tags.map(\.tagKey))
    tags += new.filter { keys.insert($0.tagKey).inserted }
  }
}

extension YAMLScalar {
  fileprivate static func literal(_ value: (some CustomStringConvertible)?) -> YAMLScalar? {
    value.map { .literal($0.description) }
  }
}
