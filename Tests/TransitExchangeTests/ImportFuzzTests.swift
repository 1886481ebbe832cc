import TestSupport
import Testing
import TransitKit
import TransitStore

@testable import TransitExchange

/// Mutated exports are refused, or become tasks that can be written and have ids of their own.
@Suite struct ImportFuzzTests {
  @Test(arguments: Exports.all) func mutatedExports(format: ImportFormat, text: String) throws {
    let divisor = format == .csv || format == .todotxt ? 5 : 15
    var accepted = 0
    // Most mutations of JSON are refused, so fewer rounds than this could leave nothing to check.
    let fewestRounds = 50
    for seed in 1...max(fewestRounds, rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / divisor) {
      var random = SeededRandom(seed: seed)
      guard let source = try? ImportSource(random.mutated(Array(text.utf8)), name: "input") else { continue }
      // Detection may refuse the input, and needs only to return.
      _ = try? ImportFormat(detectedIn: source)
      guard let translation = try? format.translate(source, zone: .utc) else { continue }
      let conversion = Conversion(
        translation, as: Import(), format: format, fallbackProject: "p", held: HeldTasks([]), now: Timestamp(seconds: 0)
      )
      let tasks = conversion.tasks.map(\.task)
      #expect(Set(tasks.map(\.id)).count == tasks.count, "seed \(seed)")
      for task in tasks {
        let bytes = try TaskFile.composing(.init(task), path: "t.md")
        let file = TaskFile(Document(bytes), path: "t.md", zone: .utc)
        #expect(file.problems.isEmpty, "seed \(seed)")
      }
      accepted += 1
    }
    #expect(accepted > 0)
  }

  @Test func anyCellsSurviveCSV() throws {
    for seed in 1...rounds("TRANSIT_FUZZ_ROUNDS", default: 3000) / 5 {
      var random = SeededRandom(seed: seed)
      // An import converts line ends and refuses NUL bytes, so the cells have neither.
      func cell() -> String {
        let bytes = random.awkwardText().utf8.filter { $0 != 0 }
        return String(decoding: bytes, as: UTF8.self).withLineFeeds
      }
      let cells = ["x", cell(), cell()]
      let text = CSVTable.line(of: ["name", "type", "tags"]) + CSVTable.line(of: cells)
      let table = try CSVTable(ImportSource(Array(text.utf8), name: ""))
      #expect(table.rows.map(\.cells) == [cells], "seed \(seed)")
    }
  }
}
