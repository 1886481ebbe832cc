import TransitKit

/// Gives each record of an import the id that its task has, in every clone and however often it is imported.
struct RecordIdentifier {
  private let records: [SourceRecord]
  private let format: ImportFormat
  private let held: HeldTasks
  /// The stem of the project that the user has named for all tasks.
  private let projectStem: String?
  /// The places of the records that have been identified, by their identity in the source.
  private var placesByIdentity: [String: [Int]] = [:]
  private var uuidsInUse: Set<UniqueID> = []

  /// How many earlier records with the same identity a record is compared with.
  private static let mostCompared = 100

  init(_ records: [SourceRecord], format: ImportFormat, project: String?, held: HeldTasks) {
    self.held = held
    self.records = records
    self.format = format
    projectStem = project.map { Slug.make(from: $0, fallback: "project") }
  }

  /// Nil for a record that only repeats an earlier one. Ask for each record once, in order.
  mutating func identify(recordAt index: Int) -> (id: UniqueID, identity: String)? {
    let record = records[index]
    let identity = identity(of: record)
    let earlier = placesByIdentity[identity, default: []].suffix(Self.mostCompared).map(\.self)
    if record.hasOwnID, earlier.contains(where: { record.isSame(as: records[$0]) }) { return nil }
    placesByIdentity[identity, default: []].append(index)

    let occurrence = placesByIdentity[identity]?.count ?? 1
    let unique = occurrence == 1 ? identity : "\(identity)~\(occurrence)"
    if let uuid = record.uuid, uuidsInUse.insert(uuid).inserted { return (uuid, unique) }
    return (.imported(unique), unique)
  }

  private func identity(of record: SourceRecord) -> String {
    if let former = record.formerIdentity, held[.imported(former)]?.name == record.name { return former }
    let usual = usualIdentity(of: record)
    guard let plan = record.plan, let heldPlan = held[.imported(usual)]?.metadata["import.plan"] else { return usual }
    return plan == heldPlan ? usual : "\(usual) \(plan)"
  }

  private func usualIdentity(of record: SourceRecord) -> String {
    // Two projects' lists can both say "Write the docs", and have no id to tell those apart.
    if !record.hasOwnID, let projectStem { return "\(format.rawValue):\(projectStem):\(record.identity)" }
    return "\(format.rawValue):\(record.identity)"
  }
}

extension SourceRecord {
  fileprivate func isSame(as other: SourceRecord) -> Bool {
    guard name == other.name, description == other.description, comments == other.comments else { return false }
    guard status == other.status, isArchived == other.isArchived, project == other.project else { return false }
    guard texts == other.texts, items == other.items, days == other.days, metadata == other.metadata else {
      return false
    }
    return created == other.created && updated == other.updated && closed == other.closed
  }
}
