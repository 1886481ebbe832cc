import Platform
import TransitModel
import UnicodeText

/// One version of a task's file, read on its own: nothing here depends on other files or on git.
package struct TaskFile: Sendable {
  package let path: String
  package let document: Document
  package let values: Values
  package let problems: [Problem]
  package let notices: [Problem]
  let zone: Zone
  /// The dates that name no zone, and so were read in `zone`.
  let localDates: [FieldKey]

  /// - Parameter zone: The zone of dates that name none.
  package init(_ document: Document, path: String, zone: Zone) {
    var reader = FieldReader(document, path: path)
    var values = Values()
    values.id = reader.id()
    values.number = reader.value(.displayId, Self.number)
    values.name = reader.value(reader.nameField, Self.validName)
    values.lifecycle.status = reader.value(.status, Status.init(typed:))
    if let pair = reader.misspeltStatus {
      let cause = "There is no status, but a key \((pair.key.scalar ?? "").quoted)."
      reader.report(.status, cause, fix: "Spell it `status`.", at: pair)
    }
    for field in Field.all { values.fields[field.key] = reader.value(of: field) }
    for key in Values.dateKeys { values[date: key] = reader.date(key, in: zone) }
    values.description = document.description

    self.path = path
    self.document = document
    self.zone = zone
    self.values = values
    problems = reader.problems
    notices = reader.notices
    localDates = reader.localDates
  }

  /// A version from git or the journal. Dates that name no zone are read as UTC, so that every clone agrees on them.
  package init(bytes: some Sequence<UInt8>, path: String) { self.init(Document(Array(bytes)), path: path, zone: .utc) }

  /// Whether the file leaves a key to its default, as opposed to giving a value or getting it wrong.
  package func lacks(_ key: FieldKey) -> Bool {
    guard document.isWritable, !problems.contains(where: { $0.field == key }) else { return false }
    return !reader.has(key == .name ? reader.nameField : key)
  }

  package func line(of key: FieldKey) -> Int { reader.line(of: key) }

  /// The stated status, or `idea` if the file leaves it out.
  package var status: Status? { values.lifecycle.status ?? (lacks(.status) ? .idea : nil) }

  /// The stated value of a field, or its default if the file leaves it out.
  package func value(of field: Field) -> FieldValue? {
    if let stated = values.fields[field.key] { return stated }
    guard let defaultValue = field.defaultValue, lacks(field.key) else { return nil }
    return defaultValue
  }

  /// The stated name, else the first heading or line, else the file's name.
  package var name: String {
    if let name = values.name { return name }
    // A name that is too long is a problem, but its start still says which task this is.
    let typed = document.frontmatter.pairs(for: reader.nameField).first?.value.scalar
    let name = typed?.isBlank == false ? typed : Self.headline(of: values.description)
    return String((name ?? FilePath(path).stem).prefix(Limits.nameCharacters))
  }

  /// What stands after `id:` although it is not a UUID, such as another tracker's id.
  package var foreignID: String? {
    guard values.id == nil else { return nil }
    var reader = reader
    return reader.text(.id)
  }

  /// The stored id, else one that every clone derives alike.
  package var id: UniqueID {
    // A foreign id cannot be replaced unasked, so the derived one must not hang on a name that may change.
    values.id ?? .task(path: path, name: foreignID ?? name)
  }

  var reader: FieldReader { FieldReader(document, path: path) }

  private static func number(_ text: String) throws(TransitError) -> Int {
    if let number = TaskNumber.parse(text) { return number }
    throw TransitError(
      .invalidFile, "\(text.quoted) is not a task number.", fix: "Write it like 42, or delete the line to be given one."
    )
  }

  private static func validName(_ text: String) throws(TransitError) -> String {
    try TaskEdit.validate(name: text, of: "task")
    return text
  }

  /// The first heading outside a code fence, else the first line with any text.
  private static func headline(of body: String) -> String? {
    var firstLine: String?
    var isFenced = false
    for line in body.withShortMarkRuns.lines where !line.isBlank {
      let afterHashes = line.drop { $0 == "#" }
      let level = line.distance(from: line.startIndex, to: afterHashes.startIndex)
      let isHeading = (1...6).contains(level) && afterHashes.first?.isWhitespace != false
      if line.hasPrefix("```") || line.hasPrefix("~~~") {
        isFenced.toggle()
      } else if isHeading, !isFenced {
        if !afterHashes.isBlank { return afterHashes.trimmed }
      } else if firstLine == nil {
        firstLine = line.trimmed
      }
    }
    return firstLine
  }
}
