import TransitModel

extension TaskFile {
  /// What an edit removes whether or not it could be read, and which therefore makes no difference to the values.
  private struct Removals {
    var keys: [FieldKey] = []
    /// For each map, the keys in it.
    var entries: [FieldKey: [String]] = [:]

    var isEmpty: Bool { keys.isEmpty && entries.isEmpty }
  }

  /// The file after `edit`, not yet dated. An edit that asks for what is there already changes no byte.
  ///
  /// - Parameter edit: A project in it is written as it is, so it should be a stem.
  package func applying(_ edit: TaskEdit, at now: Timestamp) throws(TransitError) -> TaskFile {
    var new = values
    var removals = Removals()
    if let name = edit.name, name != self.name || !lacks(.name) { new.name = name }
    if let description = edit.description { new.description = description }
    if let status = edit.status, status != self.status {
      new.lifecycle = new.lifecycle.moved(to: status, at: now)
      if !status.isTerminal { removals.keys.append(.completionDate) }
      if status == .readyForImplementation, wouldRevive(approvalAt: now) { new.approvalDate = nil }
    }
    if edit.approves { new.approvalDate = max(now, new.lifecycle.lastChange ?? now) }
    for field in Field.all {
      guard let change = edit.fields[field.key] else { continue }
      switch change {
      case .set(let value): if value == self.value(of: field) { continue }
      case .clear: removals.keys.append(field.key)
      case .items(_, let removed): if !removed.isEmpty { try requireReadable(field) }
      case .entries(_, let removed): if !removed.isEmpty { removals.entries[field.key] = removed }
      }
      new.fields[field.key] = change.applied(to: values.fields[field.key], in: field)
    }
    let outdatesRejection = new.lifecycle.status != values.lifecycle.status && !edit.rejects
    if outdatesRejection, new.metadata[MetadataKey.rejected] != nil {
      new.metadata[MetadataKey.rejected] = nil
      new.metadata[MetadataKey.rejectedBranch] = nil
    }
    let isClosed = new.lifecycle.status?.isTerminal == true
    if isClosed, new.metadata[MetadataKey.closingBase] != nil { new.metadata[MetadataKey.closingBase] = nil }
    return try with(new, removing: removals)
  }

  /// Whether an earlier approval would count again after a change of status now, because the clock has gone back.
  private func wouldRevive(approvalAt now: Timestamp) -> Bool {
    guard let approval = values.approvalDate, let lastWrite = values.modificationDate else { return false }
    return now <= approval && approval <= lastWrite
  }

  /// The file with some values changed.
  package func changing(_ change: (inout Values) -> Void) throws(TransitError) -> TaskFile {
    var new = values
    change(&new)
    return try with(new)
  }

  /// The file dated as a write made at `now`. A date that cannot be read is left for its owner to mend.
  package func touched(at now: Timestamp) throws(TransitError) -> TaskFile {
    guard values.modificationDate != nil || lacks(.modificationDate) else { return self }
    return try changing { $0.modificationDate = now.after($0.modificationDate) }
  }

  /// Splices in each value that differs, then reads the result back to be sure of it.
  package func with(_ new: Values) throws(TransitError) -> TaskFile { try with(new, removing: Removals()) }

  private func with(_ new: Values, removing removals: Removals) throws(TransitError) -> TaskFile {
    if !document.isWritable, let problem = problems.first { throw TransitError(problem) }
    if new == values, removals.isEmpty { return self }

    var edited = document
    for key in removals.keys { edited.frontmatter.remove(key) }
    var touched = Set(removals.keys)
    touched.formUnion(spliceScalars(of: new, into: &edited.frontmatter))
    for field in Field.all where field.isCollection && !removals.keys.contains(field.key) {
      let removedEntries = removals.entries[field.key] ?? []
      guard new.fields[field.key] != values.fields[field.key] || !removedEntries.isEmpty else { continue }
      try requireReadable(field)
      splice(field, to: new.fields[field.key], alsoRemoving: removedEntries, into: &edited.frontmatter)
      touched.insert(field.key)
    }
    if new.description != values.description { edited.description = new.description }

    let verified = try edited.verified(against: document, changing: touched, path: path)
    let result = TaskFile(verified, path: path, zone: zone)
    guard result.values == new else { throw Document.unsafeEdit(of: path) }
    return result
  }

  /// Writes each single value that differs, and returns the keys that it wrote.
  private func spliceScalars(of new: Values, into frontmatter: inout Frontmatter) -> [FieldKey] {
    var written: [FieldKey] = []
    for key in Values.scalarKeys where Field.withKey(key)?.isCollection != true {
      let scalar = new.scalar(for: key)
      guard scalar?.rendered() != values.scalar(for: key)?.rendered() else { continue }
      let keyInFile = key == .name ? reader.nameField : key
      if let scalar { frontmatter.set(keyInFile, to: scalar) } else { frontmatter.remove(keyInFile) }
      written.append(keyInFile)
    }
    return written
  }

  /// Changes a set item by item, or a map key by key.
  private func splice(
    _ field: Field, to new: FieldValue?, alsoRemoving removedEntries: [String], into frontmatter: inout Frontmatter
  ) {
    let old = values.fields[field.key]
    guard field.kind == .map else {
      var oldItems = old?.items ?? []
      let newItems = new?.items ?? []
      if field.kind == .links {
        let spellings = Self.newSpellings(of: oldItems, in: newItems)
        frontmatter.respellItems(of: field.key, as: spellings)
        oldItems = oldItems.map { spellings[$0] ?? $0 }
      }
      return frontmatter.setItems(of: field.key, from: oldItems, to: newItems)
    }
    let oldEntries = old?.entries ?? [:]
    let newEntries = new?.entries ?? [:]
    frontmatter.setEntries(of: field.key, to: newEntries.filter { oldEntries[$0.key] != $0.value })
    frontmatter.removeEntries(of: field.key, named: Set(removedEntries + oldEntries.keys).subtracting(newEntries.keys))
  }

  /// For each reference that stays but is spelled another way, its new spelling.
  private static func newSpellings(of old: [String], in new: [String]) -> [String: String] {
    let staying = Set(new)
    let arriving = ReferenceList(new.filter { !old.contains($0) })
    var spellings: [String: String] = [:]
    for text in old where !staying.contains(text) { spellings[text] = arriving.spelling(of: text) }
    return spellings
  }

  /// Changing a set or map that could not be read would replace it, and lose what it held.
  private func requireReadable(_ field: Field) throws(TransitError) {
    // In a map, an entry that cannot be read is no obstacle to changing the others.
    let pairs = document.frontmatter.pairs(for: field.key)
    if field.kind == .map, pairs.count == 1, pairs[0].value.pairs != nil { return }
    // In a list of references, neither is an item that is no reference.
    if field.kind == .links, values.fields[field.key] != nil { return }
    if let problem = (problems + notices).first(where: { $0.field == field.key }) { throw TransitError(problem) }
  }
}
