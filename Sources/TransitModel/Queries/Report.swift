import UnicodeText

/// What was completed and abandoned in a period.
package struct Report: Sendable {
  package struct Section: Sendable {
    /// Nil for tasks whose project cannot be read.
    package let project: Project?
    /// Each in the order that they were closed.
    package let done: [TransitTask]
    package let abandoned: [TransitTask]
  }

  package struct Week: Equatable, Sendable {
    package let monday: Day
    package var done = 0
    package var abandoned = 0
  }

  /// The time from creation to done, in seconds.
  package struct LeadTime: Equatable, Sendable {
    package let median: Int
    package let mean: Int
    package let longest: Int

    /// Nil if no task has both dates.
    package init?(of tasks: [TransitTask]) {
      let times = tasks.compactMap(\.secondsToCompletion).sorted()
      guard let longest = times.last else { return nil }
      median = (times[(times.count - 1) / 2] + times[times.count / 2]) / 2
      mean = times.reduce(0, +) / times.count
      self.longest = longest
    }
  }

  /// The first and last day that count. Nil is no limit.
  package let since: Day?
  package let until: Day?
  /// By the project's name.
  package let sections: [Section]
  /// Every week from the period's first, or the first with a closed task, to its last.
  package let weeks: [Week]

  package var done: [TransitTask] { sections.flatMap(\.done) }
  package var abandoned: [TransitTask] { sections.flatMap(\.abandoned) }

  package init(of tasks: [TransitTask], since: Day?, until: Day?, today: Day, zone: Zone) {
    let closed = tasks.compactMap { task in
      task.completionDate.map { (task: task, time: $0, day: $0.wallClock(in: zone).day) }
    }
    .filter { !$0.task.isOpen && $0.day >= since ?? $0.day && $0.day <= until ?? $0.day }
    .sorted { ($0.time, $0.task.number ?? .max) < ($1.time, $1.task.number ?? .max) }
    (self.since, self.until) = (since, until)
    sections = Dictionary(grouping: closed.map(\.task), by: \.project).map { project, tasks in
      Section(
        project: project, done: tasks.filter { $0.status == .done }, abandoned: tasks.filter { $0.status == .abandoned }
      )
    }.sorted {
      ($0.project?.name.caseFolded ?? "", $0.project?.stem ?? "") < (
        $1.project?.name.caseFolded ?? "", $1.project?.stem ?? ""
      )
    }

    guard let earliest = closed.map(\.day).min(), let latest = closed.map(\.day).max() else {
      weeks = []
      return
    }
    let first = (since ?? earliest).ordinal - (since ?? earliest).weekday
    let last = max(latest, min(until ?? today, today)).ordinal
    var weeks = stride(from: first, through: last, by: 7).map { Week(monday: Day(ordinal: $0)) }
    for (task, _, day) in closed {
      let index = (day.ordinal - first) / 7
      if task.status == .done { weeks[index].done += 1 } else { weeks[index].abandoned += 1 }
    }
    self.weeks = weeks
  }
}

extension TransitTask {
  package var secondsToCompletion: Int? {
    guard let creationDate, let completionDate else { return nil }
    return Int(max(0, completionDate.seconds - creationDate.seconds))
  }
}
