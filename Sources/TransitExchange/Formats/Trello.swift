import JSONText
import Markdown
import TransitKit
import UnicodeText

/// A board's JSON export, or a single card's.
struct Trello {
  private let zone: Zone
  // What cards share is read once, by its id, since looking a key up in JSON goes through all its object's keys.
  private let lists: [String: List]
  private let labelNames: [String: String?]
  private let memberNames: [String: String?]
  private let fields: [String: Field]
  /// By the id of their card.
  private let checklists: [String: [JSON]]
  private let actions: [String: [JSON]]

  private struct List {
    let name: String
    let isClosed: Bool
    let meansDone: Bool
  }

  private struct Field {
    let name: String
    /// The text of each of its options, by the option's id.
    let options: [String?: String?]
  }

  /// How many cards may have one id. Each of them gets all the checklists and actions of that id.
  private static let mostCardsWithOneID = 100

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (root, place) in try source.jsonItems() {
      let isBoard = root["cards"] != nil || root["lists"] != nil
      guard isBoard || (root["name"] != nil && ["idList", "idBoard", "desc"].contains { root[$0] != nil }) else {
        throw .refusal(at: place, "This is neither a Trello board, with \"cards\", nor a card.")
      }
      let (board, cards) = (Trello(root, zone: zone), isBoard ? root.list("cards") : [root])
      let named = root.list("actions").lazy.compactMap { $0["data"]?["board"]?.text("name") }.first
      translation.project = translation.project ?? (isBoard ? root.text("name") : root["board"]?.text("name") ?? named)
      if isBoard { translation.projectDescription = translation.projectDescription ?? root.text("desc") }
      let name = root.text("name")
      let ownProject = isBoard && name != translation.project ? name : nil
      var missing = 0
      var counts: [String: Int] = [:]
      for (index, card) in cards.enumerated() {
        guard card.pairs != nil else { throw .refusal(at: place, "Card \(index + 1) is not an object.") }
        let id = card.text("id") ?? ""
        counts[id, default: 0] += 1
        guard counts[id, default: 0] <= mostCardsWithOneID || (board.checklists[id] ?? board.actions[id]) == nil else {
          throw .refusal(at: place, "More than \(mostCardsWithOneID) cards have the id \(id.quoted).")
        }
        let cardPlace = "\(source.name), card \(index + 1)"
        try translation.countText(ofSize: board.sizeOfNames(usedBy: card), at: cardPlace)
        var record = board.record(of: card, at: cardPlace)
        record.project = ownProject
        missing += max(0, min(1 << 20, card["badges"]?["comments"]?.integer ?? 0) - record.comments.count)
        try translation.add(record)
      }
      let ids = Set(cards.compactMap { $0.text("id") })
      for (index, checklist) in root.list("checklists").enumerated()
      where isBoard && !ids.contains(checklist.text("idCard") ?? "") {
        var record = Self.record(for: checklist, at: "\(source.name), checklist \(index + 1)")
        try translation.countText(ofSize: board.sizeOfNames(inChecklist: checklist), at: record.place)
        record.addSection(nil, board.items(of: checklist))
        try translation.add(record)
      }
      let ticked = cards.count {
        $0["dueComplete"]?.bool == true && $0.text("idList").flatMap { board.lists[$0] }?.meansDone != true
      }
      if ticked > 0 {
        translation.warnings.append(
          "The list decides the status, also of \(ticked.counting("card")) marked complete. `transit list --all --meta import.dueComplete` shows those."
        )
      }
      let orphans = board.actions.filter { !ids.contains($0.key) }.values.joined().count(where: isComment)
      if orphans > 0 {
        translation.warnings.append("\(orphans.counting("comment")) on cards that are not in the export stayed behind.")
      }
      if missing > 0 {
        translation.warnings.append(
          "The cards count \(missing.counting("comment")) more than the export holds: Trello stops at a board's latest 1,000 actions. Importing those cards' own exports adds them."
        )
      }
    }
    return translation
  }

  private init(_ root: JSON, zone: Zone) {
    func byID(_ values: [JSON]) -> [String: JSON] {
      Dictionary(values.map { ($0.text("id") ?? "", $0) }) { first, _ in first }
    }
    // A card's own export names its list only in its actions.
    let mentioned = root.list("actions").flatMap { [$0["data"]?["listAfter"], $0["data"]?["list"]].compactMap(\.self) }
    let own = [root["list"], ["id": JSON(root.text("idList"))]].compactMap(\.self)
    lists = byID(root["lists"]?.items ?? own.dropLast() + mentioned + own.suffix(1)).mapValues { list in
      let name = list.text("name") ?? ""
      return List(name: name, isClosed: list["closed"]?.bool == true, meansDone: Vocabulary.status(for: name) == .done)
    }
    labelNames = byID(root.list("labels")).mapValues(Self.labelName)
    memberNames = byID(root.list("members")).mapValues { $0.text("fullName", "username") }
    fields = byID(root.list("customFields")).mapValues { field in
      let options = field.list("options").map { ($0.text("id"), Self.fieldText($0["value"])) }
      return Field(name: field.text("name") ?? "field", options: Dictionary(options) { first, _ in first })
    }
    checklists = Dictionary(grouping: root.list("checklists")) { $0.text("idCard") ?? "" }
    actions = Dictionary(grouping: root.list("actions")) { $0["data"]?["card"]?.text("id") ?? "" }
    self.zone = zone
  }

  /// The first 8 digits of an id are the second at which it was made.
  private static func record(for object: JSON, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = object.text("name") ?? ""
    guard let id = object.text("id") else {
      record.identify(byText: [record.name])
      return record
    }
    record.identity = id
    if id.count >= 8, id.allSatisfy(\.isHexDigit) {
      record.created = Int64(id.prefix(8), radix: 16).map(Timestamp.init(seconds:))
    }
    return record
  }

  private func record(of card: JSON, at place: String) -> SourceRecord {
    var record = Self.record(for: card, at: place)
    let (id, list) = (card.text("id") ?? "", card.text("idList").flatMap { lists[$0] })
    record.status = list?.name ?? ""
    record.isArchived =
      card["closed"]?.bool == true || list?.isClosed == true || (list == nil && card.text("idList") != nil)
    record.description = card.text("desc") ?? ""
    record.updated = record.time("updated", card.text("dateLastActivity"), in: .utc)
    record.readDue(card.text("due"), in: zone)
    record.tags =
      card.list("labels").isEmpty
      ? card.words("idLabels").compactMap { labelNames[$0] ?? nil } : card.list("labels").compactMap(Self.labelName)

    for checklist in Self.ordered(checklists(of: card)) {
      record.addSection(checklist.text("name") ?? "Checklist", items(of: checklist))
    }
    let links = card.list("attachments").compactMap { file in
      file.text("url").map { "- [\((file.text("name") ?? $0).escapedForMarkdown)](<\($0)>)" }
    }
    record.addSection("Attachments", links.joined(separator: "\n"))
    for action in actions[id] ?? card.list("actions") {
      let date = record.time("action", action.text("date"), in: .utc)
      if Self.isComment(action) {
        record.addComment(
          action["data"]?.text("text"), by: action["memberCreator"]?.text("fullName", "username"), at: date)
      } else if action["data"]?["listAfter"] != nil || action["data"]?["old"]?["closed"] != nil, let date {
        record.statusChanged = max(date, record.statusChanged ?? date)
      }
    }

    record.keep("assignees", card.words("idMembers").map(member))
    record.keep("url", card.text("shortUrl", "url"))
    record.keep("number", card.text("idShort"))
    record.closed = record.time("completed", card.text("dateCompleted"), in: .utc)
    for key in ["start", "address", "locationName"] { record.keep(key, card.text(key)) }
    for flag in ["dueComplete", "closed"] where card[flag]?.bool == true {
      record.keep(flag == "closed" ? "archived" : flag, "true")
    }
    for item in card.list("customFieldItems") {
      let field = item.text("idCustomField").flatMap { fields[$0] }
      let text = item.value("value").map(Self.fieldText) ?? field?.options[item.text("idValue")]
      record.keep(field?.name ?? "field", text ?? nil)
    }
    return record
  }

  /// The bytes of the board's names that a card's ids stand for. A short card can use a long name many times.
  private func sizeOfNames(usedBy card: JSON) -> Int {
    var size = 0
    for id in card.words("idLabels") { size += labelNames[id]??.utf8.count ?? 0 }
    for id in card.words("idMembers") { size += member(id).utf8.count }
    for item in card.list("customFieldItems") {
      guard let field = item.text("idCustomField").flatMap({ fields[$0] }) else { continue }
      size += field.name.utf8.count + (field.options[item.text("idValue")]??.utf8.count ?? 0)
    }
    for checklist in checklists(of: card) { size += sizeOfNames(inChecklist: checklist) }
    return size
  }

  private func sizeOfNames(inChecklist checklist: JSON) -> Int {
    checklist.list("checkItems").compactMap { $0.text("idMember") }.reduce(0) { $0 + member($1).utf8.count }
  }

  private func checklists(of card: JSON) -> [JSON] { checklists[card.text("id") ?? ""] ?? card.list("checklists") }

  private static func labelName(_ label: JSON) -> String? { label.string ?? label.text("name", "color") }

  /// A custom field's value is an object with one key, which names its type.
  private static func fieldText(_ value: JSON?) -> String? { value?.pairs?.first?.value.plainText }

  private func member(_ id: String) -> String { (memberNames[id] ?? nil) ?? id }

  private func items(of checklist: JSON) -> String {
    Self.ordered(checklist.list("checkItems")).map { item in
      let notes = [item.text("idMember").map(member), item.text("due").map { "due \($0.prefix(10))" }].compactMap {
        $0.map { " (\($0.printable))" }
      }
      return
        "- [\(item.text("state") == "complete" ? "x" : " ")] \((item.text("name") ?? "Untitled").printable)\(notes.joined())"
    }.joined(separator: "\n")
  }

  private static func isComment(_ action: JSON) -> Bool {
    ["commentCard", "copyCommentCard"].contains(action.text("type"))
  }

  private static func ordered(_ values: [JSON]) -> [JSON] {
    let positions = values.map { $0.text("pos").flatMap(Double.init) ?? .infinity }
    return values.indices.sorted { positions[$0] < positions[$1] }.map { values[$0] }
  }
}
