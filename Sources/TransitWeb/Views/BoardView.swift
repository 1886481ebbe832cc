import JSONText
import Platform
import TransitKit
import TransitOperations
import TransitPresentation

/// The cards that a search and a filter leave, and what the page's pickers and forms offer.
struct BoardView {
  let catalog: Catalog
  let context: Context

  /// - Parameter input: `where`, `projects`, and the flags `byPriority` and `older`.
  func json(for input: JSON) -> JSON {
    var catalog = catalog
    if input["byPriority"]?.bool == true { catalog.arrange(by: .by(.priority), now: context.now) }
    var filter = BoardFilter()
    filter.projects = Set((input["projects"]?.items ?? []).compactMap { $0.string.flatMap(UniqueID.init) })
    let shown = catalog.select(filter, query: input["where"]?.string ?? "")
    let columns = Board.Stage.allCases.map { shown.columns[$0] }
    let implied = Field.all.compactMap { field in
      shown.impliedValues[field.key].map { (field.key.rawValue, JSON($0.typedTexts)) }
    }
    return [
      "cards": cards(at: Array(columns.joined()) + (input["older"]?.bool == true ? shown.older : [])),
      "counts": .array(columns.map { .number($0.count) }), "older": .number(shown.older.count),
      "total": .number(catalog.tasks.count), "searchError": JSON(shown.searchError?.description),
      "implied": .object(implied), "projects": .array(catalog.projects.map(json(of:))),
      "suggestions": .object(Field.all.map { ($0.key.rawValue, JSON(catalog.suggestions(for: $0))) }),
    ]
  }

  private func cards(at indices: [Int]) -> JSON {
    let now = context.now
    let dates = RelativeDates(now: now, zone: context.zone)
    return .array(
      indices.parallelMap { [catalog] index in
        CardView(
          task: catalog.tasks[index], progress: catalog.progress(at: index), lastSign: catalog.lastSign(at: index),
          dates: dates, now: now
        ).json
      })
  }

  private func json(of project: Project) -> JSON {
    JSON(project, activeTaskCount: catalog.openCount(in: project)).adding(["hex": .string(project.color.hex)])
  }

  /// The same shape for tasks that were chosen already, as in a snapshot or in the answer of a tool.
  ///
  /// - Parameter board: Gives the counts. Nil counts the tasks themselves.
  static func json(of tasks: [TransitTask], on board: Board?, context: Context) -> JSON {
    let counts =
      board?.columns.map(\.tasks.count)
      ?? Board.Stage.allCases.map { stage in tasks.count { Board.Stage(of: $0) == stage } }
    let projects = Set(tasks.compactMap(\.project)).sorted { $0.name < $1.name }
    return [
      "cards": .array(tasks.parallelMap { CardView($0, context: context).json }),
      "counts": .array(counts.map(JSON.number)), "older": .number(board?.olderCount ?? 0),
      "total": .number(counts.reduce(board?.olderCount ?? 0, +)), "searchError": .null, "implied": [:],
      "projects": .array(projects.map { JSON($0).adding(["hex": .string($0.color.hex)]) }), "suggestions": [:],
    ]
  }
}

extension FieldValue {
  /// A map's entries are spelled `KEY=VALUE`.
  fileprivate var typedTexts: [String] { entries?.sorted(by: <).map { "\($0)=\($1)" } ?? texts }
}
