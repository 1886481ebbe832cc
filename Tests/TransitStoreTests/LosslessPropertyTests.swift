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
      try #require(file.problems.isEmpty && file.document.bytes == generated.bytes, "seed \(seed): \(file.problems)")
      let (edit, fields) = randomEdit(&random, of: file)
      let result: TaskFile
      do {
        result = TaskFile(bytes: try file.applying(edit, at: Fixture.now).document.bytes)
      } catch {
        Issue.record("seed \(seed): \(error)\n\(edit)\n\(file.text)")
        continue
      }

      let context = Testing.Comment(rawValue: "seed \(seed): \(edit)\n\(file.text)\n\(result.text)")
      #expect(result.problems.isEmpty, context)
      #expect(result.status == edit.status ?? file.status && result.type == edit.type ?? file.type, context)
      #expect(result.values.name == edit.name ?? file.values.name, context)
      #expect(result.values.description == edit.description ?? file.values.description, context)
      #expect(Set(result.values.tags) == Set(file.values.tags + edit.tagsToAdd).subtracting(edit.tagsToRemove), context)
      let metadata = file.values.metadata.merging(edit.metadataToSet) { $1 }.filter {
        !edit.metadataToRemove.contains($0.key)
      }
      #expect(result.values.metadata == metadata, context)
      #expect(result.values.due == (edit.due == nil ? file.values.due : nil), context)

      // Every part that the edit does not own is still there, whole and in order, and so are comments on those it does.
      var rest = result.document.bytes[...]
      let kept = generated.parts.compactMap { part in
        part.field.map(fields.contains) != true ? part.text : ["# note", "# ünï"].first(where: part.text.contains)
      }
      for text in [generated.prefix] + kept {
        rest = rest[try #require(rest.firstRange(of: generated.bytes(of: text)), context).upperBound...]
      }
      #expect(
        edit.description != nil || rest.reversed().starts(with: generated.bytes(of: generated.suffix).reversed()),
        context)
      // And nothing has appeared but the edit's own keys.
      let foreign = { (file: TaskFile) in
        file.document.frontmatter.entries.filter { !(fields + [.title]).map(Frontmatter.Key.field).contains($0.key) }
          .map(\.bytes)
      }
      #expect(foreign(result) == foreign(file), context)
      #expect(
        try result.applying(edit, at: Fixture.now.adding(seconds: 9)).document.bytes == result.document.bytes, context)
    }
  }

  @Test func anyStringWrittenComesBackTheSame() throws {
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let (text, word) = (random.awkwardText(), random.awkwardText() + random.pick(["x", "1", "'"]))
      let start = TaskFile(random.pick(["", "---\r\nname: 'a'\r\nmetadata: {z: 1}\r\ntags:\r\n- z\r\n---\r\n"]))
      let written = try start.applying { edit in
        (edit.name, edit.description, edit.tagsToAdd, edit.metadataToSet) = (word, text, [word], [word: text])
      }
      let values = TaskFile(bytes: written.document.bytes).values
      let same = { (read: String?, wrote: String) in read?.utf8.elementsEqual(wrote.utf8) == true }
      #expect(same(values.name, word) && same(values.description, text), "seed \(seed)")
      #expect(same(values.tags.last, word) && same(values.metadata[word], text), "seed \(seed)")
      // It is YAML as it stands, with no need of repair.
      let source = written.document.frontmatter.source
      #expect(
        try YAMLParser.parse(MaskedText(source), in: source.indices).get().root?.pairs?.count == 3, "seed \(seed)")
    }
  }

  @Test(arguments: [
    "no", "Y", "null", "~", "1.10", "1e3", "e3", "0o7", "12:30", "2027-01-15", "#1", "a: b", "=", "<<", ".inf", "",
    " a", "a ",
  ])
  func whatALibraryWouldReadAsSomethingElseIsQuoted(text: String) {
    #expect(YAMLScalar.text(text).rendered() == "\"\(text)\"")
  }

  private func randomEdit(_ random: inout SeededRandom, of file: TaskFile) -> (TaskEdit, [FieldKey]) {
    var (edit, fields) = (TaskEdit(), [FieldKey]())
    for _ in 0..<random.number(1...3) {
      switch random.number(1...8) {
      case 1: (edit.name, fields) = ("N" + random.awkwardText(), fields + [.name])
      case 2:
        (edit.status, fields) = (
          random.pick(Status.allCases), fields + [.status, .lastStatusChangeDate, .completionDate]
        )
      case 3: (edit.type, fields) = (random.pick(TaskType.allCases), fields + [.type])
      case 4: (edit.due, fields) = (.clear, fields + [.due])
      case 5: edit.description = random.awkwardText()
      case 6: (edit.tagsToAdd, fields) = ([random.awkwardText() + "t"], fields + [.tags])
      case 7:
        (edit.tagsToRemove, edit.metadataToRemove, fields) = (
          file.values.tags.filter { _ in random.chance(70) }, ["a"], fields + [.tags, .metadata]
        )
      default:
        (edit.metadataToSet, fields) = (
          [random.pick(["b", "k" + random.awkwardText()]): random.awkwardText()], fields + [.metadata]
        )
      }
    }
    return (edit, fields)
  }
}
