import TransitStore

extension TaskClassifier {
  /// Gives each task the number to show, and flags numbers that are shared, mistyped or not the counter's.
  mutating func assignNumbers(from allocations: Allocations) {
    let ceiling = examineDoubtfulNumbers(against: allocations)
    let holders = indicesByNumber { $0.statedNumber ?? allocations.number(of: $0.task.id) }
    for index in examined.indices {
      let stated = examined[index].statedNumber
      let allocated = allocations.number(of: examined[index].task.id)
      examined[index].task.number = stated ?? allocated
      // A number that several files state is dealt with below.
      guard let stated, stated != allocated, holders[stated]?.count == 1 else { continue }
      let label = TaskNumber.label(stated)
      if let allocated {
        examined[index].task.number = allocated
        flag(index, "The file says \(label), but this task's number is \(TaskNumber.label(allocated)).")
      } else if stated > ceiling {
        examined[index].needsNewNumber = true
        flag(index, "\(label) is more than 10,000 above the counter, which is at \(allocations.highest).")
      }
    }
    for (number, sharers) in indicesByNumber(\.task.number) where sharers.count > 1 {
      flag(sharers, asSharing: number, owner: allocations.owner(of: number))
    }
  }

  /// Examines each plain task whose number the counter or an examined file puts in doubt.
  ///
  /// - Returns: The highest number that is not a slip of the keyboard.
  private mutating func examineDoubtfulNumbers(against allocations: Allocations) -> Int {
    var unconfirmed: [(index: Int, number: Int, hasAnotherNumber: Bool)] = []
    for index in scan.indices where isPlain[index] {
      guard let outline = scan.outline(at: index), let number = outline.number else { continue }
      let allocated = allocations.number(of: outline.id)
      if allocated != number { unconfirmed.append((index, number, allocated != nil)) }
    }
    let ceiling = allocations.ceiling(considering: examined.compactMap(\.statedNumber) + unconfirmed.map(\.number))
    examine(unconfirmed.filter { $0.hasAnotherNumber || $0.number > ceiling }.map(\.index))

    let numbersOfExamined =
      examined.compactMap(\.statedNumber) + examined.compactMap { allocations.number(of: $0.task.id) }
    examine(numbersOfExamined.compactMap(plainIndex(of:)))
    return ceiling
  }

  /// The number stays with the task that the counter gave it to, else with the oldest.
  private mutating func flag(_ sharers: [Int], asSharing number: Int, owner: UniqueID?) {
    let byAge = sharers.sorted { TransitTask.creationOrder(examined[$0].task, examined[$1].task) }
    let keeper = byAge.first { examined[$0].task.id == owner } ?? byAge[0]
    let losers = byAge.filter { $0 != keeper }
    for index in sharers {
      let other = index == keeper ? losers[0] : keeper
      examined[index].needsNewNumber = index != keeper
      flag(index, "\(TaskNumber.label(number)) is also the number of \(examined[other].task.path).")
    }
  }

  private func indicesByNumber(_ number: (Snapshot.Entry) -> Int?) -> [Int: [Int]] {
    var indices: [Int: [Int]] = [:]
    for (index, entry) in examined.enumerated() {
      if let number = number(entry) { indices[number, default: []].append(index) }
    }
    return indices
  }

  private mutating func flag(_ index: Int, _ cause: String) {
    let file = examined[index].file
    let problem = Problem(
      path: file.path, line: file.line(of: .displayId), field: .displayId, cause: cause,
      fix: "Run `transit doctor --fix`.")
    examined[index].task.problems.append(problem)
  }
}
