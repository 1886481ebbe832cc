/// A number given to a task.
package struct Claim: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package let number: Int
  package let task: UniqueID

  package init(number: Int, task: UniqueID) {
    self.number = number
    self.task = task
  }

  /// The claims in a text with one on each line: `42 <task uuid>`. Other lines are passed over.
  package static func all(in text: [UInt8]) -> [Claim] {
    text.split(separator: 0x0A).compactMap { line in
      guard let space = line.firstIndex(of: 0x20),
        let task = line[space...].dropFirst().prefix(36).withUnsafeBytes(UniqueID.init(utf8:))
      else { return nil }
      return TaskNumber.parse(String(decoding: line[..<space], as: UTF8.self)).map { Claim(number: $0, task: task) }
    }
  }

  package var description: String { "\(number) \(task)" }
}

/// Claims that do not contradict each other: one task for a number, and one number for a task.
package struct Claims: Sendable {
  package private(set) var all: [Claim] = []
  /// The number to count on from: the highest ever offered, even by a claim that was turned down.
  package private(set) var highest = 0
  private var byTask: PositionTable
  private var byNumber: PositionTable

  private static let longestLeap = 10_000
  /// Counting never leaps past this, so that there are always numbers left.
  private static let largestStart = TaskNumber.largest - 1_000_000_000

  /// Where claims contradict each other, the earlier stands.
  package init(_ claims: [Claim] = []) {
    self.init(capacity: claims.count)
    for claim in claims { add(claim) }
  }

  private init(capacity: Int) {
    (byTask, byNumber) = (PositionTable(capacity: capacity), PositionTable(capacity: capacity))
    all.reserveCapacity(capacity)
  }

  package func number(of task: UniqueID) -> Int? {
    byTask.position(of: task.digest) { all[$0].task == task }.map { all[$0].number }
  }

  package func owner(of number: Int) -> UniqueID? {
    byNumber.position(of: number.digest) { all[$0].number == number }.map { all[$0].task }
  }

  /// Adds a claim unless its number or its task is taken, and returns whether it did.
  @discardableResult
  package mutating func add(_ claim: Claim) -> Bool {
    if claim.number <= Self.largestStart || claim.number - highest <= Self.longestLeap {
      highest = max(highest, claim.number)
    }
    guard number(of: claim.task) == nil, owner(of: claim.number) == nil else { return false }
    if all.count == byTask.capacity {
      var larger = Claims(capacity: all.count * 2)
      for claim in all { larger.add(claim) }
      (byTask, byNumber) = (larger.byTask, larger.byNumber)
    }
    byTask.insert(all.count, digest: claim.task.digest) { _ in false }
    byNumber.insert(all.count, digest: claim.number.digest) { _ in false }
    all.append(claim)
    return true
  }

  /// The highest of `numbers` and these claims that is not a slip of the keyboard.
  ///
  /// A number is a slip if it leaps more than 10,000 past everything below it. Measuring from its neighbour spares a
  /// large import that arrives before its claims do. With no claims there is nothing to measure from.
  package func ceiling(considering numbers: [Int]) -> Int {
    let start = all.isEmpty ? numbers.filter { $0 <= Self.largestStart }.reduce(highest, max) : highest
    return numbers.filter { $0 > start }.sorted().reduce(start) { below, number in
      number - below <= Self.longestLeap ? number : below
    }
  }

  /// Those of `claims` whose numbers are not slips of the keyboard.
  package func believable(among claims: [Claim]) -> [Claim] {
    let ceiling = ceiling(considering: claims.map(\.number))
    return claims.filter { $0.number <= ceiling }
  }

  /// The claims to append to this chain so that every task in `wanted` has a number.
  ///
  /// - Parameter existing: Numbers in use that the chain may not record, the most trusted first. Those that are free
  ///   are recorded as they are, and new numbers lie above all of them.
  package func additions(numbering wanted: [UniqueID], keeping existing: [Claim]) -> [Claim] {
    var chain = self
    var added = existing.filter { claim in
      let highestBefore = chain.highest
      // A claim that is turned down is still recorded if it is the highest, so that no clone gives its number again.
      return chain.add(claim) || chain.highest > highestBefore
    }
    for task in wanted where chain.number(of: task) == nil {
      let claim = Claim(number: chain.highest + 1, task: task)
      chain.add(claim)
      added.append(claim)
    }
    return added
  }
}
