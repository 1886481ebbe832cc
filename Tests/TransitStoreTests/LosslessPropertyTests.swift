import TestSupport
import Testing
import TransitModel

@testable import TransitStore

@Suite struct LosslessPropertyTests {
  private let seeds = 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / 3

  @Test func anyEditReadsBackAndLeavesEveryOtherByte() throws {
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let generated = GeneratedFile(&random)
      let file = TaskFile(bytes: generated.bytes)
      try #require(file.problems.isEmpty, "seed \(seed): \(file.problems)")
      try #require(file.document.bytes == generated.bytes, "seed \(seed)")
      let (edit, fields) = randomEdit(&random, of: file)
      let result: TaskFile
      do {
        result = TaskFile(bytes: try file.applying(edit, at: Fixture.now).document.bytes)
      } catch {
        Issue.record("seed \(seed): \(error)\n\(edit)\n\(file.text)")
        continue
      }

      let context = Testing.Comment(rawValue: "seed \(seed): \(edit)\n\(file.text)\n\(result.text)")
      expectValues(of: result, after: edit, to: file, context)
      let rest = try requireUntouchedParts(of: generated, in: result, changing: fields, context)
      if edit.description == nil {
        let suffix = generated.bytes(of: generated.suffix)
        #expect(Array(rest.suffix(suffix.count)) == suffix, context)
      }
      #expect(entries(of: result, outside: fields) == entries(of: file, outside: fields), context)
      let editedAgain = try result.applying(edit, at: Fixture.now.adding(seconds: 9))
      #expect(editedAgain.document.bytes == result.document.bytes, context)
    }
  }

  @Test func anyStringWrittenComesBackTheSame() throws {
    // Strings that differ in their bytes can still be equal.
    func bytes(of text: String?) -> [UInt8]? { text.map { Array($0.utf8) } }
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let text = random.awkwardText()
      let word = random.awkwardText() + random.pick(["x", "1", "'"])
      let start = TaskFile(random.pick(["", "---\r\nname: 'a'\r\nmetadata: {z: 1}\r\ntags:\r\n- z\r\n---\r\n"]))
      let written = try start.applying { edit in
        edit.name = word
        edit.description = text
        edit.tagsToAdd = [word]
        edit.metadataToSet = [word: text]
      }
      let values = TaskFile(bytes: written.document.bytes).values
      #expect(bytes(of: values.name) == bytes(of: word), "seed \(seed)")
      #expect(bytes(of: values.description) == bytes(of: text), "seed \(seed)")
      #expect(bytes(of: values.tags.last) == bytes(of: word), "seed \(seed)")
      #expect(bytes(of: values.metadata[word]) == bytes(of: text), "seed \(seed)")
      // It is YAML as it stands, with no need of repair.
      let source = written.document.frontmatter.source
      let parsed = try YAMLParser.parse(MaskedText(source), in: source.indices).get()
      #expect(parsed.root?.pairs?.count == 3, "seed \(seed)")
    }
  }

  @Test(arguments: [
    "no", "Y", "null", "~", "1.10", "1e3", "e3", "0o7", "12:30", "2027-01-15", "#1", "a: b", "=", "<<", ".inf", "",
    " a", "a ",
  ])
  func whatALibraryWouldReadAsSomethingElseIsQuoted(text: String) {
    #expect(YAMLScalar.text(text).rendered() == "\"\(text)\"")
  }

  private func expectValues(of result: TaskFile, after edit: TaskEdit, to file: TaskFile, _ context: Testing.Comment) {
    #expect(result.problems.isEmpty, context)
    #expect(result.status == edit.status ?? file.status, context)
    #expect(result.type == edit.type ?? file.type, context)
    #expect(result.values.name == edit.name ?? file.values.name, context)
    #expect(result.values.description == edit.description ?? file.values.description, context)
    let tags = Set(file.values.tags + edit.tagsToAdd).subtracting(edit.tagsToRemove)
    #expect(Set(result.values.tags) == tags, context)
    var metadata = file.values.metadata.merging(edit.metadataToSet) { _, new in new }
    for key in edit.metadataToRemove { metadata[key] = nil }
    #expect(result.values.metadata == metadata, context)
    for field in Field.all where field.key.isLenient {
      let old = file.values.fields[field.key]
      let expected = edit.fields[field.key].map { $0.applied(to: old, in: field) } ?? old
      #expect(result.values.fields[field.key] == expected, context)
    }
    // A random edit can only clear the due date.
    let due = edit.due == nil ? file.values.due : nil
    #expect(result.values.due == due, context)
  }

  /// Requires every part outside `fields` to be there whole and in order, and so the comments on the other parts.
  ///
  /// Returns the bytes after the last of them.
  private func requireUntouchedParts(
    of generated: GeneratedFile, in result: TaskFile, changing fields: [FieldKey], _ context: Testing.Comment
  ) throws -> ArraySlice<UInt8> {
    var expected = [generated.prefix]
    for part in generated.parts {
      if let field = part.field, fields.contains(field) {
        expected += ["# note", "# ünï"].filter { part.text.contains($0) }
      } else {
        expected.append(part.text)
      }
    }
    var rest = result.document.bytes[...]
    for text in expected {
      let found = try #require(rest.firstRange(of: generated.bytes(of: text)), context)
      rest = rest[found.upperBound...]
    }
    return rest
  }

  /// The bytes of the pairs that an edit of `fields` must leave alone. A name may be stored as `title`.
  private func entries(of file: TaskFile, outside fields: [FieldKey]) -> [[UInt8]] {
    let editedKeys = (fields + [.title]).map(Frontmatter.Key.field)
    return file.document.frontmatter.entries.filter { !editedKeys.contains($0.key) }.map(\.bytes)
  }

  /// Makes an edit of up to three changes, and lists the fields that it may touch.
  private func randomEdit(_ random: inout SeededRandom, of file: TaskFile) -> (TaskEdit, [FieldKey]) {
    var edit = TaskEdit()
    var fields: [FieldKey] = []
    for _ in 0..<random.number(1...3) {
      switch random.number(1...11) {
      case 1:
        edit.name = "N" + random.awkwardText()
        fields += [.name]
      case 2:
        edit.status = random.pick(Status.allCases)
        fields += [.status, .lastStatusChangeDate, .completionDate]
      case 3:
        edit.type = random.pick(TaskType.allCases)
        fields += [.type]
      case 4:
        edit.due = .clear
        fields += [.due]
      case 5:
        edit.description = random.awkwardText()
      case 6:
        edit.tagsToAdd = [random.awkwardText() + "t"]
        fields += [.tags]
      case 7:
        edit.tagsToRemove = file.values.tags.filter { _ in random.chance(70) }
        edit.metadataToRemove = ["a"]
        fields += [.tags, .metadata]
      case 8:
        edit.set(.priority, to: random.pick(Priority.allCases + [nil]))
        edit.set(.assignee, to: random.pick(["bob", "no", nil]))
        fields += [.priority, .assignee]
      case 9:
        edit.set(.parent, to: random.pick(["T-7 (0000000c)", nil]))
        fields += [.parent]
      case 10:
        edit.changeBlockers(adding: ["T-7 (0000000c)"], removing: random.pick([[], ["T-1 (0000000a)"], ["T-2"]]))
        fields += [.blockedBy]
      default:
        let key = random.pick(["b", "k" + random.awkwardText()])
        edit.metadataToSet = [key: random.awkwardText()]
        fields += [.metadata]
      }
    }
    return (edit, fields)
  }
}
