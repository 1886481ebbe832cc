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
      if !file.document.isWritable { #expect(!file.problems.isEmpty, "seed \(seed)") }
      // These need only to return.
      _ = ProjectFile(file.document, path: "p.md")
      _ = MilestoneFile(file.document, path: "m.md")
      _ = try? TrackerConfig(bytes)
      _ = file.document.droppingRepeatedPairs()

      let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
      guard file.document.isWritable, !isUTF16 else { continue }
      #expect(file.document.bytes == bytes, "seed \(seed)")

      // An edit may be refused, but one that is made is right and leaves the body alone.
      let edited = try? file.applying { edit in
        edit.status = .abandoned
        edit.tagsToAdd = ["new"]
        edit.tagsToRemove = ["a"]
        edit.metadataToSet = ["new": "x"]
        edit.metadataToRemove = ["a"]
        edit.due = .clear
      }
      guard let edited else { continue }
      #expect(edited.status == .abandoned, "seed \(seed)")
      #expect(edited.values.tags.contains("new"), "seed \(seed)")
      #expect(edited.document.body == file.document.body, "seed \(seed)")
      let changedKeys = edited.document.differences(from: file.document, ignoring: [])
      let editableKeys: Set = ["status", "lastStatusChangeDate", "completionDate", "tags", "metadata", "due"]
      #expect(editableKeys.isSuperset(of: changedKeys), "seed \(seed): \(changedKeys)")
      // These too need only to return.
      _ = edited.document.precedes(file.document)
      _ = FieldMerge(base: Document(original), winner: file.document, loser: edited.document, path: file.path)
    }
  }

  @Test func theQuickReaderAgreesWithLibyaml() throws {
    var recognised = 0
    let wholeID = "3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41"
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      func text() -> String {
        if random.chance(80) { return random.pick(["Fix it", "é", "C# x", "ab", "x ~ y", "1"]) }
        return random.pick(["null", "a:b", "x" + random.awkwardText(), random.awkwardText() + "x"])
      }
      var values = TaskFile(Fixture.clean).values
      values.name = text()
      values.project = text()
      values.tags = Set([text(), text()]).sorted()
      values.fields[.priority] = random.pick(Priority.allCases + [nil])
      values.fields[.assignee] = random.pick(["ann", "Ann Lee", "é", nil])
      values.fields[.milestone] = random.pick(["v2", "1.10", nil])
      values.fields[.parent] = random.pick(["T-1 (0000000a)", wholeID, nil])
      values.fields[.blockedBy] = random.pick([["T-1 (0000000a)", "T-2"], [wholeID], nil])
      values.description = random.awkwardText()
      values.metadata = [text(): random.chance(10) ? "" : text()]
      values.metadata.merge([text(): text()]) { first, _ in first }

      let composed = try TaskFile.composing(values, path: "t.md")
      let withoutQuotes = composed.filter { $0 != UInt8(ascii: "\"") }
      let mutations = (0..<4).map { _ in random.mutated(composed, changes: 1) }
      for bytes in [composed, withoutQuotes] + mutations {
        guard let quick = bytes.withUnsafeBytes(CanonicalParser.values) else { continue }
        let file = TaskFile(bytes: bytes)
        #expect(quick == file.values, "seed \(seed)")
        #expect(file.problems.isEmpty, "seed \(seed)")
        #expect(file.notices.isEmpty, "seed \(seed)")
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
    func entry(_ summary: String) -> JournalEntry {
      let change = JournalEntry.Change(
        path: "p", subject: .random(), before: nil, after: Array(Fixture.clean.utf8)[...])
      return JournalEntry(time: Fixture.now, origin: .user, workTree: "", summary: summary, changes: [change])
    }
    let entries = (0..<7).map { entry("\($0)") }
    let next = entry("next")
    for seed in seeds where seed.isMultiple(of: 5) {
      var random = SeededRandom(seed: seed)
      let bytes = random.mutated(entries.flatMap(\.encoded))
      try store.files.write(bytes, to: store.sharedFolder / "journal")
      // Damage costs only the records that it hits, invents none, and does not stop the next write.
      let survivors = try Journal(in: store).entries
      let undamagedCount = entries.count { bytes.contains($0.encoded) }
      #expect(survivors.allSatisfy(entries.contains), "seed \(seed)")
      #expect(survivors.count >= undamagedCount, "seed \(seed)")
      _ = try Journal.append(next, in: store)
      #expect(try Journal(in: store).entries == survivors + [next], "seed \(seed)")
    }
  }
}
