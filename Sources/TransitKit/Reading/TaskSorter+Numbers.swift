import TransitStore
import UnicodeText

extension TaskSorter {
  /// Gives each task the number to show, and flags numbers that are shared, mistyped or not the counter's.
  mutating func assignNumbers(from claims: Claims) {
    let disputed = scan.indices.filter { index in
      isPlain[index] && scan.outline(at: index).map { claims.number(of: $0.id) != $0.number } == true
    }.compactMap { index in
      scan.outline(at: index).map { (index: index, number: $0.number ?? 0, isClaimed: claims.number(of: $0.id) != nil) }
    }
    let ceiling = claims.ceiling(considering: entries.compactMap(\.statedNumber) + disputed.map(\.number))
    examine(disputed.filter { $0.isClaimed || $0.number > ceiling }.map(\.index))
    examine(
      entries.flatMap { [$0.statedNumber, claims.number(of: $0.task.id)] }.compactMap { $0.flatMap(plainIndex(of:)) })

    let sharers = holders { $0.statedNumber ?? claims.number(of: $0.task.id) }
    for index in entries.indices {
      let (stated, claimed) = (entries[index].statedNumber, claims.number(of: entries[index].task.id))
      entries[index].task.number = stated ?? claimed
      guard let stated, stated != claimed, sharers[stated]?.count == 1 else { continue }
      if let claimed {
        entries[index].task.number = claimed
        flag(
          index, "The file says \(TaskNumber.label(stated)), but this task's number is \(TaskNumber.label(claimed)).")
      } else if stated > ceiling {
        entries[index].needsNewNumber = true
        flag(index, "\(TaskNumber.label(stated)) is more than 10,000 above the counter, which is at \(claims.highest).")
      }
    }

    for (number, indices) in holders(of: \.task.number) where indices.count > 1 {
      let byAge = indices.sorted { TransitTask.creationOrder(entries[$0].task, entries[$1].task) }
      let keeper = byAge.first { entries[$0].task.id == claims.owner(of: number) } ?? byAge[0]
      for index in indices {
        entries[index].needsNewNumber = index != keeper
        let other = entries[index == keeper ? byAge.first { $0 != keeper } ?? keeper : keeper]
        flag(index, "\(TaskNumber.label(number)) is also the number of \(other.task.path).")
      }
    }
  }

  private func holders(of number: (Snapshot.Entry) -> Int?) -> [Int: [Int]] {
    var holders: [Int: [Int]] = [:]
    for (index, entry) in entries.enumerated() {
      if let number = number(entry) { holders[number, default: []].append(index) }
    }
    return holders
  }

  private mutating func flag(_ index: Int, _ cause: String) {
    let file = entries[index].file
    entries[index].task.problems.append(
      Problem(
        path: file.path, line: file.line(of: .displayId), field: .displayId, cause: cause,
        fix: "Run `transit doctor --fix`."))
  }
}
