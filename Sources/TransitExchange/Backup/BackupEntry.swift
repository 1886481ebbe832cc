import JSONText
import TransitKit
import TransitStore
import UnicodeText

/// One project, milestone, task or comment of a backup. Each reading of a key refuses a value of the wrong kind.
struct BackupEntry {
  let value: JSON
  let kind: Layout.Kind

  /// Whether the entry has the key, even if its value is null.
  func states(_ key: String) -> Bool { value[key] != nil }

  /// Nil if the key is missing or null.
  func text(_ key: String) throws(TransitError) -> String? {
    guard let value = value.value(key) else { return nil }
    guard let text = value.string else { throw refusal(key, "a string") }
    return text
  }

  func required(_ key: String) throws(TransitError) -> String {
    guard let text = try text(key) else { throw refusal(key, "a string") }
    return text
  }

  func id(_ key: String) throws(TransitError) -> UniqueID {
    guard let id = UniqueID(try required(key)) else { throw refusal(key, "a UUID") }
    return id
  }

  func number() throws(TransitError) -> Int? {
    guard let text = value.text("displayId") else { return nil }
    guard let number = TaskNumber.parse(text) else { throw refusal("displayId", "a task number") }
    return number
  }

  /// A backup is untrusted, so this is only ever a file of the entry's own kind under `.transit/`.
  func path() throws(TransitError) -> String? {
    guard states("path") else { return nil }
    let path = try required("path")
    let names = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    let isLegal = !path.utf8.contains(0) && names.allSatisfy { (1...255).contains($0.count) }
    guard isLegal, Layout.kind(of: path) == kind else { throw refusal("path", "a .md file under \(kind.folder)/") }
    return path
  }

  /// The entry's file. Empty if it has none.
  func document() throws(TransitError) -> Document {
    let bytes = try fileBytes()
    guard bytes.count <= Limits.fileBytes else { throw refusal("file", "at most 4 MiB") }
    return Document(bytes)
  }

  /// The date under a key, given the one in the entry's file.
  ///
  /// The stated dates are in whole seconds, so the file's own stands while it agrees with that.
  func date(_ key: FieldKey, inFile own: Timestamp?) throws(TransitError) -> Timestamp? {
    guard let text = try text(key.rawValue) else { return own }
    let stated = try WrittenDate(typed: text).moment(in: .utc)
    guard let own, stated == Timestamp(seconds: own.seconds) else { return stated }
    return own
  }

  /// The value of a declared field, given the one in the entry's file.
  ///
  /// Null removes a value that a task can do without. In any other field it means that the value could not be read.
  func value(of field: Field, inFile own: FieldValue?) throws(TransitError) -> FieldValue? {
    let key = field.key.rawValue
    guard let json = value.value(key) else {
      let isRemoved = states(key) && !field.isRequired && !field.isCollection
      return isRemoved ? nil : own
    }
    switch field.kind {
    case .choice, .text, .day:
      return try field.value(stated: required(key))
    case .set:
      guard let items = json.items, items.allSatisfy({ $0.string != nil }) else {
        throw refusal(key, "an array of strings")
      }
      return .set(items.compactMap(\.string))
    case .map:
      guard let pairs = json.pairs, pairs.allSatisfy({ $0.value.string != nil }) else {
        throw refusal(key, "an object of strings")
      }
      return .map(Dictionary(pairs.map { ($0.key, $0.value.string ?? "") }) { _, later in later })
    case .link, .links:
      return try references(in: field, stated: json.items ?? [json], inFile: own)
    case .project:
      // The project goes by its id, and gets its stem when it is restored.
      return own
    }
  }

  /// A file says more than the stated references can, so its own stand while they agree with those.
  private func references(in field: Field, stated items: [JSON], inFile own: FieldValue?) throws(TransitError)
    -> FieldValue?
  {
    var stated: [TaskReference] = []
    for item in items {
      guard item.pairs != nil else { throw refusal(field.key.rawValue, #"made of {"taskId", "displayId"} objects"#) }
      let entry = BackupEntry(value: item, kind: kind)
      let id = try entry.text("taskId") == nil ? nil : entry.id("taskId")
      let number = try entry.number()
      stated.append(
        id.map { TaskReference(to: $0, number: number) } ?? TaskReference(number: number, idStart: nil, id: nil))
    }
    let inFile = (own?.texts ?? []).compactMap { TaskReference($0) }
    let agrees = stated.elementsEqual(inFile) { $0.description.isEmpty || $0.isSame(as: $1) }
    if agrees { return own }
    let texts = [].addingNewItems(stated.map(\.description).filter { !$0.isEmpty })
    return field.kind == .links ? .set(texts) : texts.first.map(FieldValue.text)
  }

  func refusal(_ key: String, _ expected: String) -> TransitError {
    TransitError(
      .invalidInput, "\"\(key)\" must be \(expected), and is \((value[key]?.plainText ?? "missing").quoted).",
      fix: "Mend it, or export the backup again.")
  }

  /// A file that is not UTF-8 is an array of bytes.
  private func fileBytes() throws(TransitError) -> [UInt8] {
    guard let items = value["file"]?.items else { return Array((try text("file") ?? "").utf8) }
    let bytes = items.compactMap { $0.integer.flatMap(UInt8.init(exactly:)) }
    guard bytes.count == items.count else { throw refusal("file", "a string or an array of bytes") }
    return bytes
  }
}
