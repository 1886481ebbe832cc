import TransitKit
import UnicodeText

/// The tasks that a link can lead to: those of the input, and those that earlier imports of its format brought.
struct LinkTargets {
  struct Entry {
    let id: UniqueID
    let name: String
    /// Its project's name, without distinctions of case.
    let project: String
    let isAbandoned: Bool
    /// Its place among the tasks of the input. Nil if only the tracker has it.
    let place: Int?
    let links: ForeignLinks
  }

  let entries: [Entry]
  private let reach: LinkScheme.Reach
  private var byID: [String: [Int]] = [:]
  private var byName: [String: [Int]] = [:]

  /// An id that more tasks have tells nothing, and comparing them all for each link would take quadratic time.
  private static let mostWithOneID = 50
  /// Most trackers count each project's tasks from 1.
  private static let mostDigitsOfLocalNumber = 4

  init(_ entries: [Entry], scheme: LinkScheme) {
    self.entries = entries
    reach = scheme.reach
    for (index, entry) in entries.enumerated() {
      for id in Set(entry.links.ids.map(\.caseFolded)) { byID[id, default: []].append(index) }
      if scheme.matchesNames { byName[entry.name.caseFolded, default: []].append(index) }
    }
  }

  /// The tasks that a text names, and the parts of it that name none or several.
  func find(_ text: String, for source: Entry) -> (found: [Entry], unknown: [String]) {
    // A name can have a comma in it.
    if let whole = one(named: text.trimmed, for: source) { return ([whole], []) }
    var found: [Entry] = []
    var unknown: [String] = []
    for part in text.split(whereSeparator: ",;\n".contains).map(\.trimmed) where !part.isEmpty {
      if let entry = one(named: part, for: source) { found.append(entry) } else { unknown.append(part) }
    }
    return (found, unknown)
  }

  private func one(named text: String, for source: Entry) -> Entry? {
    let key = text.caseFolded
    // Notion follows a page's name with its address in brackets.
    let withoutAddress = key.hasSuffix(")") ? key.lastIndex(of: "(").map { key[..<$0].trimmed } : nil
    // A spreadsheet may have saved 12 as 12.0.
    let id = String(key.trimmingPrefix("#").dropLast(key.hasSuffix(".0") ? 2 : 0))
    let byItsID = byID[key] ?? byID[id]
    guard let places = byItsID ?? byName[key] ?? withoutAddress.flatMap({ byName[$0] }) else { return nil }
    guard places.count <= Self.mostWithOneID else { return nil }

    let isLocalNumber = id.count <= Self.mostDigitsOfLocalNumber && id.allSatisfy(\.isNumber)
    let holdsAcrossProjects = reach == .tracker && byItsID != nil && !isLocalNumber
    var candidates = places.map { entries[$0] }.filter { entry in
      let areBothInInput = entry.place != nil && source.place != nil
      return areBothInInput || holdsAcrossProjects || entry.project == source.project
    }
    let preferences: [(Entry) -> Bool] = [
      { ($0.place == nil) == (source.place == nil) }, { $0.project == source.project }, { $0.id != source.id },
      { !$0.isAbandoned },
    ]
    for isPreferred in preferences where candidates.contains(where: isPreferred) {
      candidates = candidates.filter(isPreferred)
    }
    return candidates.count == 1 ? candidates[0] : nil
  }
}
