import Markdown
import UnicodeText

/// Finds the items that a request names, without going through the whole checklist for each.
struct ChecklistFinder {
  private let items: [ChecklistItem]
  private let task: TransitTask
  private lazy var shownTexts = items.map { Self.shown($0.text) }
  private lazy var placesByText = Dictionary(grouping: items.indices) { [items] in items[$0].text }
  private lazy var placesByShownText = Dictionary(grouping: items.indices) { [shownTexts] in shownTexts[$0] }
  private var searchesLeft = Limits.searchTerms

  init(items: [ChecklistItem], task: TransitTask) {
    self.items = items
    self.task = task
  }

  mutating func find(_ selections: [ChecklistEdit.Selection]) throws(TransitError) -> [ChecklistItem] {
    guard selections.isEmpty || !items.isEmpty else {
      throw TransitError(
        .invalidInput, "\(task.label) has no checklist.",
        fix: "Add an item with `transit check \(task.label) --add TEXT`.")
    }
    var found: [ChecklistItem] = []
    for selection in selections {
      switch selection.way {
      case .all: found += items
      case .seen(let text, let place): found.append(try find(seen: text, at: place))
      case .text(let text): found.append(try find(text.trimmed, allowsPart: true))
      case .typed(let text): found.append(try find(typed: text))
      }
    }
    return found
  }

  private mutating func find(typed text: String) throws(TransitError) -> ChecklistItem {
    if let position = Int(text), (1...items.count).contains(position) { return items[position - 1] }
    // A mistyped position must not tick an item that merely has those digits in it.
    return try find(text.trimmed, allowsPart: Int(text.trimmed) == nil)
  }

  private mutating func find(seen text: String, at place: Int) throws(TransitError) -> ChecklistItem {
    if items.indices.contains(place), items[place].text == text { return items[place] }
    guard let moved = placesByText[text]?.first else { throw noItem(text, fix: "It may just have been edited.") }
    return items[moved]
  }

  private mutating func find(_ text: String, allowsPart: Bool) throws(TransitError) -> ChecklistItem {
    let wanted = Self.shown(text)
    var places = placesByText[text] ?? placesByShownText[wanted] ?? []
    if places.isEmpty, allowsPart, wanted != SearchText("") { places = try search(for: wanted) }
    guard !places.isEmpty else { throw noItem(text, fix: adviceToChoose(among: Array(items.indices))) }
    guard places.count == 1 else {
      throw TransitError(
        .invalidInput, "\(text.quoted) could be \(places.count) items of \(task.label).",
        fix: adviceToChoose(among: places))
    }
    return items[places[0]]
  }

  private mutating func search(for part: SearchText) throws(TransitError) -> [Int] {
    guard searchesLeft > 0 else {
      throw TransitError(
        .invalidInput, "More than \(Limits.searchTerms) items are named by a part of their text.",
        fix: "Give their whole text.")
    }
    searchesLeft -= 1
    let texts = shownTexts
    return texts.indices.filter { texts[$0].contains(part) }
  }

  private func noItem(_ text: String, fix: String) -> TransitError {
    TransitError(.invalidInput, "\(task.label) has no checklist item \(text.quoted).", fix: fix)
  }

  private func adviceToChoose(among places: [Int]) -> String {
    let choices = places.prefix(10).map { "\($0 + 1) \(items[$0].text.quoted)" }
    return "Choose \(choices.listed("or"))."
  }

  /// An item's text as `show` prints it, which is without its markup.
  private static func shown(_ text: String) -> SearchText { SearchText(text.filter { !"*_`".contains($0) }) }
}
