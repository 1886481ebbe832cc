import TestSupport
import Testing
import TransitModel
import UnicodeText

@testable import TransitStore

/// What the cache gives without parsing must be what parsing gives.
@Suite struct CacheRecordTests {
  private let zone = Zone { $0.seconds < 1_790_000_000 ? 7200 : -3600 }

  @Test func aFileWithACommentAndAnUnknownKeyIsDecoded() throws {
    let text = Fixture.clean.replacing("status:", with: "# By hand\nreviewer: someone\nstatus:")
    let values = try #require(scan(Array(text.utf8)).values(at: 0, zone: zone))
    #expect(values == TaskFile(bytes: Array(Fixture.clean.utf8)).values)
  }

  @Test func aDateThatNamesNoZoneIsReadInTheReadersZone() throws {
    let text = Fixture.clean.replacing(/creationDate: .*/, with: "creationDate: 2020-01-01 12:00")
    let scan = scan(Array(text.utf8))
    #expect(scan.values(at: 0, zone: .utc)?.creationDate?.wholeSeconds == "2020-01-01T12:00:00Z")
    #expect(scan.values(at: 0, zone: zone)?.creationDate?.wholeSeconds == "2020-01-01T10:00:00Z")
  }

  @Test func aWordThatIsWrittenWithAnEscapeIsNotRuledOutOfASearch() {
    let escaped = Fixture.clean.replacing(/name: .*/, with: #"name: "\x7Aebra""#)
    #expect(scan(Array(escaped.utf8)).mayContain([SearchText("zebra")], at: 0))
    #expect(!scan(Array(Fixture.clean.utf8)).mayContain([SearchText("zebra")], at: 0))
  }

  @Test func mutatedFilesDecodeAsTheyParse() {
    let seeds = 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000)
    var decodedCount = 0
    for seed in seeds {
      var random = SeededRandom(seed: seed)
      let lineEnd = random.chance(20) ? "\r\n" : "\n"
      let plan = random.pick(["", "priority: high\nparent: T-1 (0000000a)\nblockedBy: [T-2, 0000000b, legal]\n"])
      let text = Fixture.clean.replacing("creationDate:", with: plan + "creationDate:")
      let bytes = random.mutated(Array(text.replacing("\n", with: lineEnd).utf8), changes: 1)
      let scan = scan(bytes)
      guard let decoded = scan.values(at: 0, zone: zone) else { continue }
      let parsed = TaskFile(Document(bytes), path: "t.md", zone: zone)
      #expect(decoded == parsed.values, "seed \(seed)")
      #expect(parsed.problems.isEmpty, "seed \(seed)")
      #expect(scan.links(at: 0) == StatedLinks(in: parsed.values.fields), "seed \(seed)")
      #expect(scan.notices(at: 0).map(\.description) == parsed.notices.map(\.description), "seed \(seed)")
      decodedCount += 1
    }
    #expect(decodedCount > seeds.count / 20)
  }

  private func scan(_ bytes: [UInt8]) -> TaskScan {
    TaskScan(of: [(path: "t.md", bytes: bytes)], modified: Fixture.now, skipped: [])
  }
}
