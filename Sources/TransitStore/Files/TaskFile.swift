import Platform
import TransitModel
import UnicodeText

/// One version of a task's file, read on its own: nothing here depends on other files or on git.
package struct TaskFile: Sendable {
  /// What the file states. Nil is a key that is missing or cannot be read.
  package struct Values: Equatable, Sendable {
    package var id: UniqueID?
    package var number: Int?
    package var name: String?
    package var lifecycle = Lifecycle(status: nil, lastChange: nil, completion: nil)
    package var type: TaskType?
    /// The project as the file spells it.
    package var project: String?
    package var tags: [String] = []
    package var due: Day?
    package var creationDate: Timestamp?
    package var modificationDate: Timestamp?
    package var metadata: [String: String] = [:]
    package var description = ""
  }

  package let path: String
  package let document: Document
  package let values: Values
  package let problems: [Problem]
  let zone: Zone

  /// - Parameter zone: The zone of dates that name none.
  package init(_ document: Document, path: String, zone: Zone) {
    var reader = FieldReader(document, path: path)
    var values = Values()
    values.id = reader.id()
    values.number = reader.value(.displayId) { text throws(TransitError) in
      if let number = TaskNumber.parse(text) { return number }
      throw TransitError(
        .invalidFile, "\(text.quoted) is not a task number.",
        fix: "Write it like 42, or delete the line to be given one.")
    }
    values.name = reader.value(reader.nameField) { text throws(TransitError) in
      try TaskEdit.validate(name: text, of: "task")
      return text
    }
    values.lifecycle = Lifecycle(
      status: reader.value(.status, Status.init(typed:)), lastChange: reader.date(.lastStatusChangeDate, in: zone),
      completion: reader.date(.completionDate, in: zone))
    if let pair = reader.misspeltStatus {
      reader.report(
        .status, "There is no status, but a key \((pair.key.scalar ?? "").quoted).", fix: "Spell it `status`.", at: pair
      )
    }
    values.type = reader.value(.type, TaskType.init(typed:))
    values.project = reader.text(.project)
    values.tags = reader.tags()
    values.due = reader.value(.due, WrittenDate.init(typed:))?.day
    values.creationDate = reader.date(.creationDate, in: zone)
    values.modificationDate = reader.date(.modificationDate, in: zone)
    values.metadata = reader.metadata()
    values.description = document.description

    self.path = path
    self.document = document
    self.zone = zone
    self.values = values
    problems = reader.problems
  }

  /// Whether the file leaves a field to its default, as opposed to giving a value or getting it wrong.
  package func lacks(_ field: FieldKey) -> Bool {
    document.isWritable && !reader.has(field == .name ? reader.nameField : field)
      && !problems.contains { $0.field == field }
  }

  package func line(of field: FieldKey) -> Int { reader.line(of: field) }

  package var status: Status? { values.lifecycle.status ?? (lacks(.status) ? .idea : nil) }
  package var type: TaskType? { values.type ?? (lacks(.type) ? .standard : nil) }

  /// The stated name, else the first heading or line, else the file's name.
  package var name: String {
    if let name = values.name { return name }
    let stated = document.frontmatter.pairs(for: reader.nameField).first?.value.scalar
    let name = stated?.isBlank == false ? stated : Self.headline(of: values.description)
    return String((name ?? FilePath(path).stem).prefix(Limits.nameCharacters))
  }

  /// What stands after `id:` although it is not a UUID, such as another tracker's id.
  package var foreignID: String? {
    var reader = reader
    return values.id == nil ? reader.text(.id) : nil
  }

  /// The stored id, else one that every clone derives alike.
  package var id: UniqueID {
    // A foreign id cannot be replaced unasked, so the derived one must not hang on a name that may change.
    values.id ?? .task(path: path, name: foreignID ?? name)
  }

  var reader: FieldReader { FieldReader(document, path: path) }

  /// The first heading outside a code fence, else the first line with any text.
  private static func headline(of body: String) -> String? {
    var first: String?
    var isFenced = false
    for line in body.withShortMarkRuns.lines where !line.isBlank {
      let hashes = line.prefix { $0 == "#" }.count
      if line.hasPrefix("```") || line.hasPrefix("~~~") {
        isFenced.toggle()
      } else if !isFenced, (1...6).contains(hashes), line.dropFirst(hashes).first?.isWhitespace ?? true {
        if !line.dropFirst(hashes).isBlank { return line.dropFirst(hashes).trimmed }
      } else if first == nil {
        first = line.trimmed
      }
    }
    return first
  }
}

extension FieldReader {
  /// `title` stands in where there is no `name`.
  var nameField: FieldKey { !has(.name) && has(.title) ? .title : .name }
}
