import JSONText
import TransitKit
import UnicodeText

/// Trello's JSON export of a board, or of a single card.
struct Trello {
  /// How many cards may have one id. Each of them gets all the checklists and actions of that id.
  private static let mostCardsWithOneID = 100

  private let root: JSON
  /// Whether the export is of a whole board. Otherwise `root` is the card.
  private let isBoard: Bool
  private let cards: [JSON]
  private let board: TrelloBoard
  private let sourceName: String
  private let place: String

  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    for (root, place) in try source.jsonItems() {
      let export = try Trello(root, sourceName: source.name, place: place, zone: zone)
      try export.add(to: &translation)
    }
    return translation
  }

  private init(_ root: JSON, sourceName: String, place: String, zone: Zone) throws(TransitError) {
    let isBoard = root.hasKey("cards") || root.hasKey("lists")
    let isCard = root.hasKey("name") && ["idList", "idBoard", "desc"].contains(where: root.hasKey)
    guard isBoard || isCard else {
      throw .refusal(at: place, "This is neither a Trello board, with \"cards\", nor a card.")
    }
    self.root = root
    self.isBoard = isBoard
    cards = isBoard ? root.list("cards") : [root]
    board = TrelloBoard(root, zone: zone)
    self.sourceName = sourceName
    self.place = place
  }

  private func add(to translation: inout Translation) throws(TransitError) {
    translation.project = translation.project ?? boardName
    if isBoard { translation.projectDescription = translation.projectDescription ?? root.text("desc") }
    let missingComments = try addCards(to: &translation)
    let cardIDs = Set(cards.compactMap { $0.text("id") })
    if isBoard { try addChecklists(outside: cardIDs, to: &translation) }
    translation.warnings += warnings(cardIDs: cardIDs, missingComments: missingComments)
  }

  private var boardName: String? {
    if isBoard { return root.text("name") }
    if let name = root["board"]?.text("name") { return name }
    return root.list("actions").lazy.compactMap { $0["data"]?["board"]?.text("name") }.first
  }

  /// Adds a record for each card, and returns how many comments the cards count that the export does not hold.
  private func addCards(to translation: inout Translation) throws(TransitError) -> Int {
    // The first board names the import's project, so only the cards of a later one name their own.
    let ownProject = isBoard && boardName != translation.project ? boardName : nil
    var missingComments = 0
    var cardsPerID: [String: Int] = [:]
    for (number, card) in zip(1..., cards) {
      guard card.pairs != nil else { throw .refusal(at: place, "Card \(number) is not an object.") }
      let id = card.text("id") ?? ""
      cardsPerID[id, default: 0] += 1
      if cardsPerID[id, default: 0] > Self.mostCardsWithOneID, board.hasChecklistsOrActions(forCard: id) {
        throw .refusal(at: place, "More than \(Self.mostCardsWithOneID) cards have the id \(id.quoted).")
      }
      let cardPlace = "\(sourceName), card \(number)"
      try translation.countText(ofSize: board.sizeOfNames(usedBy: card), at: cardPlace)
      var record = board.record(ofCard: card, at: cardPlace)
      record.project = ownProject
      let statedComments = card["badges"]?["comments"]?.commentCount ?? 0
      missingComments += max(0, statedComments - record.comments.count)
      try translation.add(record)
    }
    return missingComments
  }

  /// Makes a task of each checklist that belongs to none of the cards, so that it is not lost.
  private func addChecklists(outside cardIDs: Set<String>, to translation: inout Translation) throws(TransitError) {
    for (number, checklist) in zip(1..., root.list("checklists")) {
      if cardIDs.contains(checklist.text("idCard") ?? "") { continue }
      let checklistPlace = "\(sourceName), checklist \(number)"
      try translation.countText(ofSize: board.sizeOfNames(inChecklist: checklist), at: checklistPlace)
      try translation.add(board.record(ofChecklist: checklist, at: checklistPlace))
    }
  }

  private func warnings(cardIDs: Set<String>, missingComments: Int) -> [String] {
    var warnings: [String] = []
    let completeButNotDone = cards.count { $0["dueComplete"]?.bool == true && board.list(of: $0)?.meansDone != true }
    if completeButNotDone > 0 {
      warnings.append(
        "The list decides the status, also of \(completeButNotDone.counting("card")) marked complete. "
          + "`transit list --all --meta import.dueComplete` shows those.")
    }
    let strayComments = board.countComments(outside: cardIDs)
    if strayComments > 0 {
      warnings.append("\(strayComments.counting("comment")) on cards that are not in the export stayed behind.")
    }
    if missingComments > 0 {
      warnings.append(
        "The cards count \(missingComments.counting("comment")) more than the export holds: "
          + "Trello stops at a board's latest 1,000 actions. Importing those cards' own exports adds them.")
    }
    return warnings
  }
}
