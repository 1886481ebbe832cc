import Platform
import TestSupport
import Testing
import TransitModel

@testable import TransitStore

/// Mutated input for everything that is parsed. A crash or a hang fails the run, and each test checks an invariant too.
@Suite struct FuzzTests {
  private let seeds = 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000)

  @Test func taskFiles() {
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let original = random.chance(30) ? Array(Fixture.clean.utf8) : GeneratedFile(&random).bytes
      let bytes = random.mutated(original)
      let file = TaskFile(bytes: bytes)
      #expect(!file.name.isEmpty, "seed \(seed)")
      #expect(file.document.isWritable || !file.problems.isEmpty, "seed \(seed)")
      _ = (ProjectFile(file.document, path: "p.md"), try? TrackerConfig(bytes), file.document.droppingRepeatedPairs())
      guard file.document.isWritable, !bytes.starts(with: [0xFF, 0xFE]), !bytes.starts(with: [0xFE, 0xFF]) else {
        continue
      }
      #expect(file.document.bytes == bytes, "seed \(seed)")

      // An edit may be refused, but one that is made is right and leaves the body alone.
      let other = try? file.applying { edit in
        (edit.status, edit.tagsToAdd, edit.tagsToRemove) = (.abandoned, ["new"], ["a"])
        (edit.metadataToSet, edit.metadataToRemove, edit.due) = (["new": "x"], ["a"], .clear)
      }
      guard let other else { continue }
      #expect(
        other.status == .abandoned && other.values.tags.contains("new") && other.document.body == file.document.body,
        "seed \(seed)")
      #expect(other.document.differences(from: file.document, ignoring: []).count <= 6, "seed \(seed)")
      _ = (
        other.document.precedes(file.document),
        FieldMerge(base: Document(original), winner: file.document, loser: other.document, path: file.path)
      )
    }
  }

  @Test func theQuickReaderAgreesWithLibyaml() throws {
    var recognised = 0
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      var values = TaskFile(bytes: Array(Fixture.clean.utf8)).values
      func text() -> String {
        random.chance(80)
          ? random.pick(["Fix it", "é", "C# x", "ab", "x ~ y", "1"])
          : random.pick(["null", "a:b", "x" + random.awkwardText(), random.awkwardText() + "x"])
      }
      (values.name, values.project, values.tags, values.description) = (
        text(), text(), Set([text(), text()]).sorted(), random.awkwardText()
      )
      values.metadata = [text(): random.chance(10) ? "" : text()].merging([text(): text()]) { first, _ in first }
      let composed = try TaskFile.composing(values, path: "t.md")
      for bytes in [composed, Array(composed.filter { $0 != 0x22 })]
        + (0..<4).map({ _ in random.mutated(composed, changes: 1) })
      {
        guard let quick = bytes.withUnsafeBytes(ComposedForm.values) else { continue }
        let file = TaskFile(bytes: bytes)
        #expect(quick == file.values && file.problems.isEmpty, "seed \(seed)")
        recognised += 1
      }
    }
    #expect(recognised > seeds.count)
  }

  @Test func datesAndCommitMessages() throws {
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let sample = random.pick([
        "2027-01-15T09:30:00.123+01:00", "Fri, 15 Jan 2027 9:30 pm GMT+2", "9999-12-31 23:59-2359", "0001/1/1",
        "Closes T-1, 3f9a1c2e and T-2",
      ])
      let text = String(decoding: random.mutated(Array(sample.utf8)), as: UTF8.self)
      #expect(Set(CommitMessage(text).closes).isSubset(of: CommitMessage(text).mentions), "seed \(seed)")
      _ = try? Day(typed: text, today: Day(ordinal: 0))
      guard let moment = try? WrittenDate(typed: text).moment(in: .utc) else { continue }
      #expect(try WrittenDate(typed: moment.description).moment(in: .utc) == moment, "seed \(seed)")
    }
  }

  @Test func theJournal() throws {
    let folder = try Sandbox().top
    let store = Store(root: folder.path, gitDirectory: folder.path, commonDirectory: folder.path, files: FileSystem())
    try store.files.createFolder(store.sharedFolder)
    let entries = (0..<8).map { index in
      JournalEntry(
        time: Fixture.now, origin: .user, workTree: "", summary: "\(index)",
        changes: [.init(path: "p", subject: .random(), before: nil, after: Array(Fixture.clean.utf8)[...])])
    }
    for seed in seeds where seed.isMultiple(of: 5) {
      var random = SeededRandom(seed: seed)
      let bytes = random.mutated(entries.dropLast().flatMap(\.encoded))
      try store.files.write(bytes, to: store.sharedFolder / "journal")
      let journal = try Journal(in: store)
      // Damage costs only the records that it hits, invents none, and does not stop the next write.
      let survivors = journal.entries
      #expect(survivors.allSatisfy(entries.contains), "seed \(seed)")
      #expect(survivors.count >= entries.count { bytes.contains($0.encoded) }, "seed \(seed)")
      _ = try Journal.append(entries[7], in: store)
      #expect(try Journal(in: store).entries == survivors + [entries[7]], "seed \(seed)")
    }
  }
}
