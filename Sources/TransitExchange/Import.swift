import TransitKit
import UnicodeText

/// Brings another tracker's export, or a backup, into a tracker.
package struct Import {
  /// One of the source's statuses, and what became of it.
  package struct Mapping: Sendable {
    package let source: String
    /// Whether the tasks were archived there, which is why they are abandoned here.
    package let isArchived: Bool
    package let status: Status
    /// False if the word is unknown, and `idea` only stands in.
    package let isKnown: Bool
    package internal(set) var count = 0
  }

  /// One of a spreadsheet's columns, and what became of it.
  package struct Column: Hashable, Sendable {
    package let source: String
    /// Nil if it was left in the metadata.
    package let field: String?
  }

  package struct Summary {
    package let format: ImportFormat
    package let result: ImportResult
    package var mappings: [Mapping] = []
    package var columns: [Column] = []
    package var parentCount = 0
    package var blockerCount = 0
    /// Entries that were not imported, counted by what they are.
    package var passedOver: [String: Int] = [:]
    /// For each task with a value that could not be mapped, where it is and which values.
    package var unmapped: [String] = []
    package var warnings: [String] = []

    package var skippedCount: Int { passedOver.values.reduce(result.skipped, +) }
  }

  /// Nil detects it.
  package var format: ImportFormat?
  /// The project for every task. Nil takes the source's.
  package var project: String?
  /// The user's own meanings for the source's statuses.
  package var statusMap: [(source: String, status: Status)] = []
  /// The user's own meanings for a spreadsheet's columns.
  package var columnChoices: [ColumnChoice] = []
  /// How a backup is restored. Nil merges.
  package var mode: Backup.Mode?
  package var isDryRun = false

  package init() {}

  /// Checks the whole input, then imports it as one change. If it throws, nothing was written.
  package func run(_ source: consuming ImportSource, into tracker: Tracker) throws -> Summary {
    switch try contents(of: consume source, for: tracker) {
    case .backup(let backup):
      return Summary(
        format: .transit, result: try tracker.importer.restore(backup, mode: mode ?? .merge, isDryRun: isDryRun))
    case .tasks(let conversion, let format, let columns, let warnings):
      var summary = try add(conversion, from: format, warnings: warnings, to: tracker)
      summary.columns = columns
      return summary
    }
  }

  /// What an input holds, in Transit's terms.
  private enum Contents {
    case backup(Backup)
    case tasks(Conversion, from: ImportFormat, columns: [Column], warnings: [String])
  }

  /// Reads the input. The memory of its text and of parsing it is free again when this returns.
  private func contents(of input: consuming ImportSource, for tracker: Tracker) throws -> Contents {
    let context = tracker.context
    var source = consume input
    guard source.isFolder || source.bytes.contains(where: { $0 > .space }) else {
      throw TransitError.refusal(at: source.name, "It is empty.", fix: "Export it again.")
    }
    if format?.isJSON ?? source.seemsToBeJSON, !source.isFolder { try source.parseJSON() }
    let format = try format ?? ImportFormat(detectedIn: source, choices: columnChoices)
    guard source.isFolder == format.isFolder else {
      let (given, wanted) = source.isFolder ? ("folder", "file") : ("file", "folder")
      throw TransitError.refusal(
        at: source.name, "This is a \(given), and \(format.rawValue) is read from a \(wanted).")
    }
    guard columnChoices.isEmpty || format == .csv else {
      throw TransitError.refusal(
        at: source.name, "--column is for spreadsheets, and this is \(format.rawValue).", fix: "Leave it out.")
    }
    // A backup holds what a tracker has had already, and must restore whatever that is.
    if format != .transit { try source.checkMarks() }
    guard let translation = try format.translate(source, choices: columnChoices, zone: context.zone) else {
      return .backup(try backup(in: source, zone: context.zone))
    }
    guard mode == nil else {
      throw TransitError.refusal(
        at: source.name, "--mode is for Transit's backups, and this is \(format.rawValue).", fix: "Leave it out.")
    }
    context.progress("Checking \(translation.records.count.counting("task"))")
    let stem = source.path?.resolved.stem ?? format.rawValue
    let conversion = Conversion(
      translation, as: self, format: format, fallbackProject: stem, held: HeldTasks(try tracker.tasks()),
      now: context.now)
    return .tasks(conversion, from: format, columns: translation.columns, warnings: translation.warnings)
  }

  private func add(_ conversion: Conversion, from format: ImportFormat, warnings: [String], to tracker: Tracker) throws
    -> Summary
  {
    let result = try tracker.importer.add(
      conversion.tasks, links: conversion.links, from: format.rawValue, isDryRun: isDryRun)
    var warnings = warnings + unusedMappings(in: conversion.mappings)
    if result.skipped > 0, !columnChoices.isEmpty {
      warnings.append(
        "--column does not change the \(result.skipped.counting("task")) that an earlier import brought. To read those anew, take that import back with `transit undo` first."
      )
    }
    if !result.differing.isEmpty {
      var named = Array(result.differing.prefix(3))
      if result.differing.count > named.count { named.append("\(result.differing.count - named.count) more") }
      warnings.append(
        "The input has another name or status for \(named.listed()). An import never changes those of a task that is already here."
      )
    }
    return Summary(
      format: format, result: result, mappings: conversion.mappings,
      parentCount: conversion.links.count { $0.kind == .parent },
      blockerCount: conversion.links.count { $0.kind == .blocker },
      passedOver: conversion.passedOver,
      unmapped: conversion.unmapped, warnings: warnings)
  }

  private func backup(in source: ImportSource, zone: Zone) throws -> Backup {
    guard project == nil, statusMap.isEmpty else {
      throw TransitError.refusal(
        at: source.name, "A backup has its own projects and statuses.", fix: "Leave out --project and --map.")
    }
    let reader = try BackupReader(source, zone: zone)
    guard mode != .overwrite || !reader.isPartial else {
      throw TransitError.refusal(
        at: source.name, "This backup is partial, so overwriting would abandon tasks that it merely leaves out.",
        fix: "Use --mode merge, or a whole backup.")
    }
    return reader.backup
  }

  /// What the user has said that a status means. Their exact spelling wins over a loose one.
  func chosenStatus(for word: String) -> Status? {
    if let exact = statusMap.last(where: { $0.source.caseFolded == word.caseFolded }) { return exact.status }
    return statusMap.last { !word.bareWord.isEmpty && $0.source.bareWord == word.bareWord }?.status
  }

  private func unusedMappings(in used: [Mapping]) -> [String] {
    let words = used.map(\.source)
    return statusMap.map(\.source).filter { given in !words.contains { $0.bareWord == given.bareWord } }.map {
      "--map names \($0.quoted), and no task has that status." + $0.suggestion(among: words)
    }
  }
}
