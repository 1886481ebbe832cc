import TransitModel

/// A sound task's values as the cache holds them. Its id, number and status are in its outline instead.
enum TaskRecord {
  /// A text that changes whenever the declared fields do. A record has no keys, and so depends on them.
  static var fieldSignature: String {
    Field.all.map { "\($0.key): \(signature(of: $0.kind))" }.joined(separator: "\n")
  }

  /// Parses a file, writes its record and returns its outline. A file that is faulty or incomplete gets neither.
  static func write(decoding text: UnsafeRawBufferPointer, into writer: inout ValueWriter) -> TaskOutline? {
    if let values = CanonicalParser.values(in: text) {
      return write(values, localDates: [], notices: [], mayHaveEscapes: false, of: text, into: &writer)
    }
    let file = TaskFile(bytes: text, path: "")
    guard file.problems.isEmpty else { return nil }
    let mayHaveEscapes = file.document.frontmatter.source.contains(UInt8(ascii: "\\"))
    return write(
      file.values, localDates: file.localDates, notices: file.notices, mayHaveEscapes: mayHaveEscapes, of: text,
      into: &writer)
  }

  /// Whether a value may have letters that the file's text spells another way, as in `"caf\u00e9"`.
  static func mayHaveEscapes(_ item: CacheSegment.Item) -> Bool {
    var reader = ValueReader(item.record)
    return (try? reader.flag()) ?? true
  }

  static func links(of item: CacheSegment.Item) throws(ValueReader.Damaged) -> StatedLinks {
    var section = try start(of: item).links
    return try PlanRecord.links(from: &section)
  }

  static func notices(of item: CacheSegment.Item) throws(ValueReader.Damaged) -> [Problem] {
    var section = try start(of: item).notices
    return try PlanRecord.notices(from: &section, path: item.pathString)
  }

  /// Readers of the record's three parts.
  private static func start(of item: CacheSegment.Item) throws(ValueReader.Damaged)
    -> (links: ValueReader, notices: ValueReader, values: ValueReader)
  {
    var reader = ValueReader(item.record)
    _ = try reader.flag()  // Whether it may have escapes.
    let links = try reader.section()
    let notices = try reader.section()
    return (links, notices, reader)
  }

  /// - Parameter zone: The zone of dates that name none.
  static func values(of item: CacheSegment.Item, outline: TaskOutline, zone: Zone) throws(ValueReader.Damaged)
    -> TaskFile.Values
  {
    var reader = try start(of: item).values
    var values = TaskFile.Values(id: outline.id, number: outline.number)
    values.lifecycle.status = outline.status
    values.name = try reader.text()
    values.creationDate = try reader.time(in: zone)
    values.lifecycle.lastChange = try reader.time(in: zone)
    values.approvalDate = try reader.time(in: zone)
    values.lifecycle.completion = try reader.time(in: zone)
    values.modificationDate = try reader.time(in: zone)
    values.fields = FieldValues(capacity: try reader.count())
    for field in Field.all where try reader.flag() {
      values.fields[field.key] = try value(of: field.kind, from: &reader)
    }
    values.description = try reader.description(of: item.text)
    return values
  }

  private static func write(
    _ values: TaskFile.Values, localDates: [FieldKey], notices: [Problem], mayHaveEscapes: Bool,
    of text: UnsafeRawBufferPointer,
    into writer: inout ValueWriter
  ) -> TaskOutline? {
    let links = StatedLinks(in: values.fields)
    let outline = TaskOutline(values, hasLinks: links != nil, hasNotices: !notices.isEmpty)
    guard let outline, let name = values.name else { return nil }
    writer.add(mayHaveEscapes)
    writer.addSection { if let links { PlanRecord.write(links, into: &$0) } }
    writer.addSection { if !notices.isEmpty { PlanRecord.write(notices, into: &$0) } }
    writer.add(name)
    writer.add(values.creationDate, isLocal: localDates.contains(.creationDate))
    writer.add(values.lifecycle.lastChange, isLocal: localDates.contains(.lastStatusChangeDate))
    writer.add(values.approvalDate, isLocal: localDates.contains(.approvalDate))
    writer.add(values.lifecycle.completion, isLocal: localDates.contains(.completionDate))
    writer.add(values.modificationDate, isLocal: localDates.contains(.modificationDate))
    writer.add(count: values.fields.count)
    for field in Field.all {
      let value = values.fields[field.key]
      writer.add(value != nil)
      if let value { write(value, into: &writer) }
    }
    writer.add(description: values.description, of: text)
    return outline
  }

  private static func write(_ value: FieldValue, into writer: inout ValueWriter) {
    switch value {
    case .choice(let choice):
      writer.add(count: choice.position)
    case .text(let text), .projectReference(let text):
      writer.add(text)
    case .project(let project):
      writer.add(project.stem)
    case .day(let day):
      writer.add(count: day.year)
      writer.add(count: day.month)
      writer.add(count: day.day)
    case .set(let items):
      writer.add(count: items.count)
      for item in items { writer.add(item) }
    case .map(let entries):
      writer.add(count: entries.count)
      for (key, text) in entries {
        writer.add(key)
        writer.add(text)
      }
    }
  }

  private static func value(of kind: Field.Kind, from reader: inout ValueReader) throws(ValueReader.Damaged)
    -> FieldValue
  {
    switch kind {
    case .choice(let choices):
      let position = try reader.count()
      guard position < choices.all.count else { throw ValueReader.Damaged() }
      return .choice(choices.all[position])
    case .text, .link:
      return .text(try reader.text())
    case .project:
      return .projectReference(try reader.text())
    case .day:
      let day = Day(year: try reader.count(), month: try reader.count(), day: try reader.count())
      guard let day else { throw ValueReader.Damaged() }
      return .day(day)
    case .set, .links:
      var items: [String] = []
      for _ in 0..<(try reader.count()) { items.append(try reader.text()) }
      return .set(items)
    case .map:
      var entries: [String: String] = [:]
      for _ in 0..<(try reader.count()) {
        let key = try reader.text()
        entries[key] = try reader.text()
      }
      return .map(entries)
    }
  }

  private static func signature(of kind: Field.Kind) -> String {
    switch kind {
    case .choice(let choices): "choice of " + choices.names.joined(separator: ", ")
    case .text: "text"
    case .day: "day"
    case .set: "set"
    case .map: "map"
    case .project: "project"
    case .link: "link"
    case .links: "links"
    }
  }
}
