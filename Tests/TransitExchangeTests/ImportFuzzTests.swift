import TestSupport
import Testing
import TransitKit
import TransitStore

@testable import TransitExchange

/// Mutated exports are refused, or become tasks that can be written and have ids of their own.
@Suite struct ImportFuzzTests {
  @Test(arguments: Exports.all) func mutatedExports(format: ImportFormat, text: String) throws {
    var accepted = 0
    for seed in 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / (format == .csv || format == .todotxt ? 5 : 15) {
      var random = SeededRandom(seed: seed)
      guard let source = try? ImportSource(random.mutated(Array(text.utf8)), name: "input") else { continue }
      _ = try? ImportFormat(detectedIn: source)
      guard let translation = try? format.translate(source, zone: .utc) else { continue }
      let tasks = Conversion(
        translation, as: Import(), format: format, fallbackProject: "p", now: Timestamp(seconds: 0)
      ).tasks.map(\.task)
      #expect(Set(tasks.map(\.id)).count == tasks.count, "seed \(seed)")
      for task in tasks {
        #expect(
          try TaskFile(Document(TaskFile.composing(.init(task), path: "t.md")), path: "t.md", zone: .utc).problems
            .isEmpty, "seed \(seed)")
      }
      accepted += 1
    }
    #expect(accepted > 0)
  }

  @Test func anyCellsSurviveCSV() throws {
    for seed in 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / 5 {
      var random = SeededRandom(seed: seed)
      let cells =
        ["x"]
        + (0..<2).map { _ in random.awkwardText().withLineFeeds.replacing("\0", with: "") }.filter {
          !$0.utf8.contains(0)
        }
      let table = try CSVTable(
        ImportSource(
          Array(
            (CSVTable.line(of: Array(["name", "type", "tags"].prefix(cells.count))) + CSVTable.line(of: cells)).utf8),
          name: ""))
      #expect(table.rows.map(\.cells) == [cells], "seed \(seed)")
    }
  }
}
