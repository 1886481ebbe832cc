/// Finds the task of a graph that a reference means.
struct NodeIndex: Sendable {
  enum Match {
    case one(Int)
    case none, several
    /// There was no reference to look up.
    case unusable

    var position: Int? { if case .one(let position) = self { position } else { nil } }
  }

  /// Positions by a key that nearly always belongs to one task alone.
  private struct Table {
    private var latest: [Int: Int]
    private var earlier: [Int: [Int]] = [:]

    init(capacity: Int) { latest = Dictionary(minimumCapacity: capacity) }

    mutating func add(_ position: Int, under key: Int) {
      if let replaced = latest.updateValue(position, forKey: key) { earlier[key, default: []].append(replaced) }
    }

    /// Of several positions under the key, `choose` picks those that are meant.
    func match(_ key: Int, choose: ([Int]) -> [Int]) -> Match {
      guard let position = latest[key] else { return .none }
      guard !earlier.isEmpty, let others = earlier[key] else { return .one(position) }
      let chosen = choose([position] + others)
      return chosen.count == 1 ? .one(chosen[0]) : .several
    }
  }

  private let nodes: [TaskGraph.Node]
  private var byIDStart: Table
  private var byNumber: Table

  init(_ nodes: [TaskGraph.Node]) {
    self.nodes = nodes
    byIDStart = Table(capacity: nodes.count)
    byNumber = Table(capacity: nodes.count)
    for position in nodes.indices {
      byIDStart.add(position, under: Int(nodes[position].id.firstWord))
      if let number = nodes[position].number { byNumber.add(position, under: number) }
    }
  }

  func position(of id: UniqueID) -> Int? {
    let match = byIDStart.match(Int(id.firstWord)) { $0.filter { nodes[$0].id == id } }
    guard let position = match.position, nodes[position].id == id else { return nil }
    return position
  }

  func find(_ reference: TaskReference?) -> Match {
    guard let reference else { return .unusable }
    if let id = reference.id { return position(of: id).map(Match.one) ?? .none }
    if let idStart = reference.idStart {
      // Where two ids start alike, the number tells them apart.
      return byIDStart.match(Int(idStart)) { $0.filter { nodes[$0].number == reference.number } }
    }
    guard let number = reference.number else { return .none }
    return byNumber.match(number) { $0 }
  }
}
