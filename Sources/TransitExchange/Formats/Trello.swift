import JSONText
import Markdown
import TransitKit
import UnicodeText

/// A board's JSON export, or a single card's.
struct Trello {
  private let zone: Zone
  private let lists: [String: JSON]
  private let labels: [String: JSON]
  private let members: [String: JSON]
  private let fields: [String: JSON]
  /// By the id of their card.
  private let checklists: [String: [JSON]]
  private let actions: [String: [JSON]]

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation()
    for (root, place) in try source.jsonItems() {
      let isBoard = root["cards"] != nil || root["lists"] != nil
      guard isBoard || (root["name"] != nil && ["idList", "idBoard", "desc"].contains { root[$0] != nil }) else {
        throw .refusal(at: place, "This is neither a Trello board, with \"cards\", nor a card.")
      }
      let (board, cards) = (Trello(root, zone: zone), isBoard ? root.list("cards") : [root])
      let named = root.list("actions").lazy.compactMap { $0["data"]?["board"]?.text("name") }.first
      translation.project = translation.project ?? (isBoard ? root.text("name") : root["board"]?.text("name") ?? named)
      if isBoard { translation.projectDescription = translation.projectDescription ?? root.text("desc") }
      var missing = 0
      for (index, card) in cards.enumerated() {
        guard card.pairs != nil else { throw .refusal(at: place, "Card \(index + 1) is not an object.") }
        var record = board.record(of: card, at: "\(source.name), card \(index + 1)")
        if isBoard, root.text("name") != translation.project { record.project = root.text("name") }
        missing += max(0, min(1 << 20, card["badges"]?["comments"]?.integer ?? 0) - record.comments.count)
        translation.records.append(record)
      }
      let ids = Set(cards.compactMap { $0.text("id") })
      for (index, checklist) in root.list("checklists").enumerated()
      where isBoard && !ids.contains(checklist.text("idCard") ?? "") {
        var record = Self.record(for: checklist, at: "\(source.name), checklist \(index + 1)")
        record.addSection(nil, board.items(of: checklist))
        translation.records.append(record)
      }
      let ticked = cards.count {
        $0["dueComplete"]?.bool == true
          && $0.text("idList").flatMap { board.lists[$0]?.text("name") }.flatMap(Vocabulary.status) != .done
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
    lists = byID(root["lists"]?.items ?? own.dropLast() + mentioned + own.suffix(1))
    (labels, members, fields) = (byID(root.list("labels")), byID(root.list("members")), byID(root.list("customFields")))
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
    record.status = list?.text("name") ?? ""
    record.isArchived =
      card["closed"]?.bool == true || list?["closed"]?.bool == true || (list == nil && card.text("idList") != nil)
    record.description = card.text("desc") ?? ""
    record.updated = record.time("updated", card.text("dateLastActivity"), in: .utc)
    record.readDue(card.text("due"), in: zone)
    let own = card.list("labels").isEmpty ? card.words("idLabels").compactMap { labels[$0] } : card.list("labels")
    record.tags = own.compactMap { $0.string ?? $0.text("name", "color") }

    for checklist in Self.ordered(checklists[id] ?? card.list("checklists")) {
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
      let chosen = field?.list("options").first { $0.text("id") == item.text("idValue") }
      record.keep(
        field?.text("name") ?? "field", (item.value("value") ?? chosen?["value"])?.pairs?.first?.value.plainText)
    }
    return record
  }

  private func member(_ id: String) -> String { members[id]?.text("fullName", "username") ?? id }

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
    let position = { (value: JSON) in value.text("pos").flatMap(Double.init) ?? .infinity }
    return values.sorted { position($0) < position($1) }
  }
}
