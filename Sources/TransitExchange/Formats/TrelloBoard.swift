import JSONText
import Markdown
import TransitKit
import UnicodeText

/// Makes records of a Trello board's cards, which refer by id to its lists, labels, members and custom fields.
///
/// Those are put in dictionaries once, since looking a key up in JSON goes through all its object's keys.
struct TrelloBoard {
  struct List {
    let name: String
    let isClosed: Bool
    let meansDone: Bool

    fileprivate init(_ list: JSON) {
      name = list.text("name") ?? ""
      isClosed = list["closed"]?.bool == true
      meansDone = Vocabulary.status(for: name) == .done
    }
  }

  private struct CustomField {
    let name: String
    /// The text of each of its options, by the option's id.
    let options: [String?: String]

    init(_ field: JSON) {
      name = field.text("name") ?? "field"
      let pairs = field.list("options").map { option in (option.text("id"), option) }
      let optionsByID = Dictionary(pairs) { first, _ in first }
      options = optionsByID.compactMapValues { Self.text(of: $0["value"]) }
    }

    /// Reads a field's value, which is an object with one key that names its type.
    static func text(of value: JSON?) -> String? { value?.pairs?.first?.value.plainText }
  }

  private let zone: Zone
  private let lists: [String: List]
  private let labelNames: [String: String]
  private let memberNames: [String: String]
  private let customFields: [String: CustomField]
  private let checklistsByCard: [String: [JSON]]
  private let actionsByCard: [String: [JSON]]

  init(_ root: JSON, zone: Zone) {
    self.zone = zone
    lists = Self.byID(root["lists"]?.items ?? Self.lists(mentionedByCard: root)).mapValues(List.init)
    labelNames = Self.byID(root.list("labels")).compactMapValues(Self.labelName)
    memberNames = Self.byID(root.list("members")).compactMapValues { $0.text("fullName", "username") }
    customFields = Self.byID(root.list("customFields")).mapValues(CustomField.init)
    checklistsByCard = Dictionary(grouping: root.list("checklists")) { $0.text("idCard") ?? "" }
    actionsByCard = Dictionary(grouping: root.list("actions")) { $0["data"]?["card"]?.text("id") ?? "" }
  }

  /// Indexes objects by their id. Of several with one id, the first is kept.
  private static func byID(_ objects: [JSON]) -> [String: JSON] {
    let pairs = objects.map { object in (object.text("id") ?? "", object) }
    return Dictionary(pairs) { first, _ in first }
  }

  /// Collects the lists that a single card's export mentions, which it may do only in its actions.
  private static func lists(mentionedByCard card: JSON) -> [JSON] {
    var lists: [JSON] = []
    if let list = card["list"] { lists.append(list) }
    for action in card.list("actions") {
      if let list = action["data"]?["listAfter"] { lists.append(list) }
      if let list = action["data"]?["list"] { lists.append(list) }
    }
    // A card whose list is unknown counts as archived, so a list without a name stands in for it.
    let standIn: JSON = ["id": JSON(card.text("idList"))]
    lists.append(standIn)
    return lists
  }

  // MARK: Looking things up

  func list(of card: JSON) -> List? { card.text("idList").flatMap { lists[$0] } }

  func hasChecklistsOrActions(forCard id: String) -> Bool { checklistsByCard[id] != nil || actionsByCard[id] != nil }

  /// Counts the comments on cards other than these.
  func countComments(outside cardIDs: Set<String>) -> Int {
    let strayActions = actionsByCard.filter { !cardIDs.contains($0.key) }.values.joined()
    return strayActions.count(where: Self.isComment)
  }

  /// The bytes of the board's names that a card's ids stand for. A short card can use a long name many times.
  func sizeOfNames(usedBy card: JSON) -> Int {
    var size = 0
    for id in card.words("idLabels") { size += labelNames[id]?.utf8.count ?? 0 }
    for id in card.words("idMembers") { size += memberName(id).utf8.count }
    for item in card.list("customFieldItems") {
      guard let field = customField(of: item) else { continue }
      size += field.name.utf8.count
      size += field.options[item.text("idValue")]?.utf8.count ?? 0
    }
    for checklist in checklists(of: card) { size += sizeOfNames(inChecklist: checklist) }
    return size
  }

  func sizeOfNames(inChecklist checklist: JSON) -> Int {
    let members = checklist.list("checkItems").compactMap { $0.text("idMember") }
    return members.reduce(0) { size, id in size + memberName(id).utf8.count }
  }

  private func checklists(of card: JSON) -> [JSON] {
    checklistsByCard[card.text("id") ?? ""] ?? card.list("checklists")
  }

  private func actions(of card: JSON) -> [JSON] { actionsByCard[card.text("id") ?? ""] ?? card.list("actions") }

  private func customField(of item: JSON) -> CustomField? { item.text("idCustomField").flatMap { customFields[$0] } }

  private func memberName(_ id: String) -> String { memberNames[id] ?? id }

  private static func labelName(_ label: JSON) -> String? { label.string ?? label.text("name", "color") }

  // MARK: Making records

  func record(ofCard card: JSON, at place: String) -> SourceRecord {
    var record = Self.namedRecord(for: card, at: place)
    let list = list(of: card)
    let isInDeletedList = list == nil && card.text("idList") != nil
    record.status = list?.name ?? ""
    record.isArchived = card["closed"]?.bool == true || list?.isClosed == true || isInDeletedList
    record.description = card.text("desc") ?? ""
    record.updated = record.readTime("updated", card.text("dateLastActivity"), in: .utc)
    record.readDue(card.text("due"), in: zone)
    record.tags = labels(of: card)
    for checklist in Self.ordered(checklists(of: card)) {
      record.addSection(checklist.text("name") ?? "Checklist", markdown(ofChecklist: checklist))
    }
    let links = card.list("attachments").compactMap(Self.markdown(ofAttachment:))
    record.addSection("Attachments", links.joined(separator: "\n"))
    readActions(of: card, into: &record)
    readDetails(of: card, into: &record)
    readCustomFields(of: card, into: &record)
    return record
  }

  func record(ofChecklist checklist: JSON, at place: String) -> SourceRecord {
    var record = Self.namedRecord(for: checklist, at: place)
    record.addSection(nil, markdown(ofChecklist: checklist))
    return record
  }

  /// Starts a record with the name, identity and creation date of a card or a checklist.
  private static func namedRecord(for object: JSON, at place: String) -> SourceRecord {
    var record = SourceRecord(place: place)
    record.name = object.text("name") ?? ""
    guard let id = object.text("id") else {
      record.identify(byText: [record.name])
      return record
    }
    record.identity = id
    // The first 8 digits of an id are the second at which it was made.
    if id.count >= 8, id.allSatisfy(\.isHexDigit) {
      record.created = Int64(id.prefix(8), radix: 16).map(Timestamp.init(seconds:))
    }
    return record
  }

  private func labels(of card: JSON) -> [String] {
    let ownLabels = card.list("labels")
    if ownLabels.isEmpty { return card.words("idLabels").compactMap { labelNames[$0] } }
    return ownLabels.compactMap(Self.labelName)
  }

  /// Takes the comments, and the time of the latest change of status, from a card's history.
  private func readActions(of card: JSON, into record: inout SourceRecord) {
    for action in actions(of: card) {
      let date = record.readTime("action", action.text("date"), in: .utc)
      if Self.isComment(action) {
        let author = action["memberCreator"]?.text("fullName", "username")
        record.addComment(action["data"]?.text("text"), by: author, at: date)
      } else if Self.changesStatus(action), let date {
        record.statusChanged = max(date, record.statusChanged ?? date)
      }
    }
  }

  private func readDetails(of card: JSON, into record: inout SourceRecord) {
    let members = card.words("idMembers")
    record.keep("assignees", members.map(memberName))
    record.readAssignees(members.compactMap { memberNames[$0] })
    for id in members where memberNames[id] == nil { record.noteUnmapped("member", id) }
    record.keep("url", card.text("shortUrl", "url"))
    record.keep("number", card.text("idShort"))
    record.closed = record.readTime("completed", card.text("dateCompleted"), in: .utc)
    for key in ["start", "address", "locationName"] { record.keep(key, card.text(key)) }
    if card["dueComplete"]?.bool == true { record.keep("dueComplete", "true") }
    if card["closed"]?.bool == true { record.keep("archived", "true") }
  }

  /// Keeps each custom field, which has either a value of its own or the id of an option.
  private func readCustomFields(of card: JSON, into record: inout SourceRecord) {
    for item in card.list("customFieldItems") {
      let field = customField(of: item)
      let name = field?.name ?? "field"
      let text = item.value("value").map(CustomField.text) ?? field?.options[item.text("idValue")]
      record.keep(name, text)
      if name.bareWord == "priority" { record.readPriority(text) }
    }
  }

  private func markdown(ofChecklist checklist: JSON) -> String {
    Self.ordered(checklist.list("checkItems")).map(markdown(ofItem:)).joined(separator: "\n")
  }

  private func markdown(ofItem item: JSON) -> String {
    let box = item.text("state") == "complete" ? "[x]" : "[ ]"
    let name = item.text("name") ?? "Untitled"
    var line = "- \(box) \(name.printable)"
    if let id = item.text("idMember") { line += " (\(memberName(id).printable))" }
    if let due = item.text("due") {
      let note = "due \(due.prefix("YYYY-MM-DD".count))"
      line += " (\(note.printable))"
    }
    return line
  }

  private static func markdown(ofAttachment attachment: JSON) -> String? {
    guard let url = attachment.text("url") else { return nil }
    let name = attachment.text("name") ?? url
    return "- [\(name.escapedForMarkdown)](<\(url)>)"
  }

  private static func isComment(_ action: JSON) -> Bool {
    ["commentCard", "copyCommentCard"].contains(action.text("type"))
  }

  /// Whether an action moved a card to another list, or into or out of the archive.
  private static func changesStatus(_ action: JSON) -> Bool {
    action["data"]?["listAfter"] != nil || action["data"]?["old"]?["closed"] != nil
  }

  /// Sorts objects as Trello shows them. Those without a position come last.
  private static func ordered(_ objects: [JSON]) -> [JSON] {
    let positions = objects.map { $0.text("pos").flatMap(Double.init) ?? .infinity }
    return objects.indices.sorted { positions[$0] < positions[$1] }.map { objects[$0] }
  }
}
