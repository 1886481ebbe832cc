/// A number given to a task.
package struct Allocation: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package let number: Int
  package let task: UniqueID

  package init(number: Int, task: UniqueID) {
    self.number = number
    self.task = task
  }

  /// The allocations in a text that has one on each line: `42 <task uuid>`. Other lines are passed over.
  package static func all(in text: [UInt8]) -> [Allocation] {
    text.split(separator: UInt8(ascii: "\n")).compactMap(Allocation.init(line:))
  }

  private init?(line: ArraySlice<UInt8>) {
    guard let space = line.firstIndex(of: UInt8(ascii: " ")) else { return nil }
    let uuidLength = 36
    let uuid = line[(space + 1)...].prefix(uuidLength)
    guard let task = uuid.withUnsafeBytes(UniqueID.init(utf8:)) else { return nil }
    guard let number = TaskNumber.parse(String(decoding: line[..<space], as: UTF8.self)) else { return nil }
    self.init(number: number, task: task)
  }

  package var description: String { "\(number) \(task)" }
}

/// Allocations that do not contradict each other: one task for a number, and one number for a task.
package struct Allocations: Sendable {
  package private(set) var all: [Allocation] = []
  /// The number to count on from: the highest ever offered, even in an allocation that was turned down.
  package private(set) var highest = 0
  private var byTask: PositionTable
  private var byNumber: PositionTable

  /// A number that is further than this above all others is taken for a slip of the keyboard.
  private static let longestLeap = 10_000
  /// Counting never leaps past this, so that there are always numbers left.
  private static let largestStart = TaskNumber.largest - 1_000_000_000

  /// Where allocations contradict each other, the earlier stands.
  package init(_ allocations: [Allocation] = []) {
    self.init(capacity: allocations.count)
    for allocation in allocations { add(allocation) }
  }

  private init(capacity: Int) {
    byTask = PositionTable(capacity: capacity)
    byNumber = PositionTable(capacity: capacity)
    all.reserveCapacity(capacity)
  }

  package func number(of task: UniqueID) -> Int? {
    let position = byTask.position(of: task.digest) { all[$0].task == task }
    return position.map { all[$0].number }
  }

  package func owner(of number: Int) -> UniqueID? {
    let position = byNumber.position(of: number.digest) { all[$0].number == number }
    return position.map { all[$0].task }
  }

  /// Adds an allocation unless its number or its task is taken, and returns whether it did.
  @discardableResult
  package mutating func add(_ allocation: Allocation) -> Bool {
    if allocation.number <= Self.largestStart || allocation.number - highest <= Self.longestLeap {
      highest = max(highest, allocation.number)
    }
    guard number(of: allocation.task) == nil, owner(of: allocation.number) == nil else { return false }
    if all.count == byTask.capacity { growTables() }
    // Both keys are known to be new, so no position in the tables can be theirs.
    byTask.insert(all.count, digest: allocation.task.digest) { _ in false }
    byNumber.insert(all.count, digest: allocation.number.digest) { _ in false }
    all.append(allocation)
    return true
  }

  /// The highest of `numbers` and these allocations that is not a slip of the keyboard.
  ///
  /// Each number is measured from the next lower one, which spares a large import that arrives before its allocations
  /// do. With no allocations there is nothing to measure from.
  package func ceiling(considering numbers: [Int]) -> Int {
    var ceiling = highest
    if all.isEmpty { ceiling = numbers.filter { $0 <= Self.largestStart }.reduce(highest, max) }
    let higher = numbers.filter { $0 > ceiling }.sorted()
    for number in higher where number - ceiling <= Self.longestLeap { ceiling = number }
    return ceiling
  }

  /// Those of `allocations` whose numbers are not slips of the keyboard.
  package func believable(among allocations: [Allocation]) -> [Allocation] {
    let ceiling = ceiling(considering: allocations.map(\.number))
    return allocations.filter { $0.number <= ceiling }
  }

  /// What to add to these allocations so that every task in `wanted` has a number.
  ///
  /// - Parameter existing: Numbers in use that may not be recorded here, the most trusted first. Those that are free
  ///   are recorded as they are, and new numbers lie above all of them.
  package func additions(numbering wanted: [UniqueID], keeping existing: [Allocation]) -> [Allocation] {
    var result = self
    var added: [Allocation] = []
    for allocation in existing {
      let highestBefore = result.highest
      let isAccepted = result.add(allocation)
      // One that is turned down is still recorded if it is the highest, so that no clone gives its number again.
      if isAccepted || result.highest > highestBefore { added.append(allocation) }
    }
    for task in wanted where result.number(of: task) == nil {
      let allocation = Allocation(number: result.highest + 1, task: task)
      result.add(allocation)
      added.append(allocation)
    }
    return added
  }

  private mutating func growTables() {
    var larger = Allocations(capacity: all.count * 2)
    for allocation in all { larger.add(allocation) }
    byTask = larger.byTask
    byNumber = larger.byNumber
  }
}
