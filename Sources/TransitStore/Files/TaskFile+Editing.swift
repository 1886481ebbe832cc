import TransitModel

extension TaskFile {
  /// The file after `edit`, not yet dated. An edit that asks for what is there already changes no byte.
  ///
  /// - Parameter edit: Its `project` is written as it is, so it should be a stem.
  package func applying(_ edit: TaskEdit, at now: Timestamp) throws(TransitError) -> TaskFile {
    var cleared: [FieldKey] = edit.due == .clear ? [.due] : []
    var new = values
    if let name = edit.name, name != self.name || !lacks(.name) { new.name = name }
    if let type = edit.type, type != self.type { new.type = type }
    if let status = edit.status, status != self.status {
      new.lifecycle = new.lifecycle.moved(to: status, at: now)
      if !status.isTerminal { cleared.append(.completionDate) }
    }
    new.description = edit.description ?? new.description
    new.project = edit.project ?? new.project
    if let due = edit.due { new.due = if case .set(let day) = due { day } else { nil } }
    let added = Set(edit.tagsToAdd)
    let removedKeys = Set(edit.tagsToRemove.map(\.tagKey))
    new.tags.removeAll { !added.contains($0) && removedKeys.contains($0.tagKey) }
    if let wanted = edit.tags.map(Set.init) { new.tags.removeAll { !wanted.contains($0) } }
    new.add(tags: edit.tagsToAdd + (edit.tags ?? []))
    new.metadata.merge(edit.metadataToSet) { _, value in value }
    for key in edit.metadataToRemove { new.metadata[key] = nil }
    if !edit.tagsToRemove.isEmpty { try requireReadable(.tags) }
    return try with(new, clearing: cleared, clearingMetadata: edit.metadataToRemove)
  }

  /// The file with some values changed.
  package func changing(_ change: (inout Values) -> Void) throws(TransitError) -> TaskFile {
    var new = values
    change(&new)
    return try with(new)
  }

  /// The file dated as a write made at `now`.
  package func touched(at now: Timestamp) throws(TransitError) -> TaskFile {
    guard values.modificationDate != nil || lacks(.modificationDate) else { return self }
    return try changing { $0.modificationDate = now.after($0.modificationDate) }
  }

  /// Splices in each value that differs, then reads the result back to be sure of it.
  ///
  /// - Parameters:
  ///   - cleared: Fields to remove even if their value could not be read.
  ///   - clearedMetadata: The same for metadata keys.
  package func with(_ new: Values, clearing cleared: [FieldKey] = [], clearingMetadata clearedMetadata: [String] = [])
    throws(TransitError) -> TaskFile
  {
    if !document.isWritable, let problem = problems.first { throw TransitError(problem) }
    if new == values, cleared.isEmpty, clearedMetadata.isEmpty { return self }
    var edited = document
    var touched = Set(cleared)
    func store<Value: Equatable>(_ field: FieldKey, _ key: KeyPath<Values, Value?>, as scalar: (Value) -> YAMLScalar) {
      guard new[keyPath: key] != values[keyPath: key] else { return }
      touched.insert(field)
      if let value = new[keyPath: key] {
        edited.frontmatter.set(field, to: scalar(value))
      } else {
        edited.frontmatter.remove(field)
      }
    }
    for field in cleared { edited.frontmatter.remove(field) }
    store(.id, \.id) { .literal($0.description) }
    store(.displayId, \.number) { .literal($0.description) }
    store(reader.nameField, \.name) { .text($0) }
    store(.status, \.lifecycle.status) { .text($0.rawValue) }
    store(.type, \.type) { .text($0.rawValue) }
    store(.project, \.project) { .text($0) }
    store(.due, \.due) { .literal($0.description) }
    store(.creationDate, \.creationDate) { .literal($0.description) }
    store(.lastStatusChangeDate, \.lifecycle.lastChange) { .literal($0.description) }
    store(.completionDate, \.lifecycle.completion) { .literal($0.description) }
    store(.modificationDate, \.modificationDate) { .literal($0.description) }
    if new.tags != values.tags {
      try requireReadable(.tags)
      touched.insert(.tags)
      edited.frontmatter.setTags(from: values.tags, to: new.tags)
    }
    if new.metadata != values.metadata || !clearedMetadata.isEmpty {
      try requireReadable(.metadata)
      touched.insert(.metadata)
      edited.frontmatter.setMetadata(new.metadata.filter { values.metadata[$0.key] != $0.value })
      edited.frontmatter.removeMetadata(Set(clearedMetadata + values.metadata.keys).subtracting(new.metadata.keys))
    }
    if new.description != values.description { edited.description = new.description }

    let result = TaskFile(try edited.verified(against: document, changing: touched, path: path), path: path, zone: zone)
    guard result.values == new else { throw Document.unsafeEdit(of: path) }
    return result
  }

  /// Adding to a list or map that could not be read would replace it, and lose what it held.
  private func requireReadable(_ field: FieldKey) throws(TransitError) {
    let pairs = document.frontmatter.pairs(for: field)
    let isMap = field == .metadata && pairs.count == 1 && pairs[0].value.pairs != nil
    if !isMap, let problem = problems.first(where: { $0.field == field }) { throw TransitError(problem) }
  }
}
