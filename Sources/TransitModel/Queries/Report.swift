import UnicodeText

/// What was completed and abandoned in a period.
package struct Report: Sendable {
  package struct Section: Sendable {
    /// Nil for tasks whose project cannot be read.
    package let project: Project?
    /// Both lists are in the order that the tasks were closed.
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
      let lowerMiddle = times[(times.count - 1) / 2]
      let upperMiddle = times[times.count / 2]
      median = (lowerMiddle + upperMiddle) / 2
      mean = times.reduce(0, +) / times.count
      self.longest = longest
    }
  }

  /// The first and last day that count. Nil is no limit.
  package let since: Day?
  package let until: Day?
  /// One section for each project, in the order of their names.
  package let sections: [Section]
  /// Every week of the period. Without a first day, they start at the first week with a closed task.
  package let weeks: [Week]

  package var done: [TransitTask] { sections.flatMap(\.done) }
  package var abandoned: [TransitTask] { sections.flatMap(\.abandoned) }

  package init(of tasks: [TransitTask], since: Day?, until: Day?, today: Day, zone: Zone) {
    let closed = Self.closedTasks(among: tasks, since: since, until: until, zone: zone)
    self.since = since
    self.until = until
    sections = Self.sections(of: closed.map(\.task))
    weeks = Self.weeks(of: closed, since: since, until: min(until ?? today, today))
  }

  private struct ClosedTask {
    let task: TransitTask
    let time: Timestamp
    let day: Day
  }

  /// Finds the tasks that were closed in the period, earliest first.
  private static func closedTasks(among tasks: [TransitTask], since: Day?, until: Day?, zone: Zone) -> [ClosedTask] {
    var closed: [ClosedTask] = []
    for task in tasks where !task.isOpen {
      guard let time = task.completionDate else { continue }
      let day = time.wallClock(in: zone).day
      if let since, day < since { continue }
      if let until, day > until { continue }
      closed.append(ClosedTask(task: task, time: time, day: day))
    }
    return closed.sorted { ($0.time, $0.task.number ?? .max) < ($1.time, $1.task.number ?? .max) }
  }

  private static func sections(of tasks: [TransitTask]) -> [Section] {
    func sortKey(_ section: Section) -> (name: String, stem: String) {
      guard let project = section.project else { return ("", "") }
      return (project.name.caseFolded, project.stem)
    }
    let sections = Dictionary(grouping: tasks, by: \.project).map { project, tasks in
      let done = tasks.filter { $0.status == .done }
      let abandoned = tasks.filter { $0.status == .abandoned }
      return Section(project: project, done: done, abandoned: abandoned)
    }
    return sections.sorted { sortKey($0) < sortKey($1) }
  }

  /// Counts the tasks by week. The weeks go on past `until` if a task is dated later.
  private static func weeks(of closed: [ClosedTask], since: Day?, until: Day) -> [Week] {
    let days = closed.map(\.day)
    guard let earliest = days.min(), let latest = days.max() else { return [] }
    let firstDay = since ?? earliest
    let lastDay = max(latest, until)
    let firstMonday = firstDay.ordinal - firstDay.weekday
    var weeks = stride(from: firstMonday, through: lastDay.ordinal, by: 7).map { Week(monday: Day(ordinal: $0)) }
    for entry in closed {
      let index = (entry.day.ordinal - firstMonday) / 7
      if entry.task.status == .done {
        weeks[index].done += 1
      } else {
        weeks[index].abandoned += 1
      }
    }
    return weeks
  }
}

extension TransitTask {
  /// The seconds from creation to completion, which are never negative. Nil if either date is missing.
  package var secondsToCompletion: Int? {
    guard let creationDate, let completionDate else { return nil }
    return Int(max(0, completionDate.seconds - creationDate.seconds))
  }
}
