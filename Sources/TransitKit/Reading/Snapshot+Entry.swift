import Synchronization
import TransitStore

extension Snapshot {
  /// A task and the file that it came from.
  struct Entry: Sendable {
    var task: TransitTask
    /// Whether the file's number is wrong, so that a repair should give it another.
    var needsNewNumber = false
    let storedID: UniqueID?
    private let storedNumber: Int?
    /// Whether the file can be written, and its id and number read.
    private let takesNumber: Bool
    private let parsed: Parsed

    init(task: TransitTask, file: TaskFile, source: Store.Source) {
      (self.task, storedID, storedNumber, parsed) = (
        task, file.values.id, file.values.number, Parsed { (file, source) }
      )
      takesNumber = file.document.isWritable && !file.problems.contains { $0.field == .id || $0.field == .displayId }
    }

    init(_ source: Store.Source, projects: ProjectSet, zone: Zone) {
      let file = TaskFile(source.document, path: source.path, zone: zone)
      self.init(task: TransitTask(file, projects: projects), file: file, source: source)
    }

    /// A file that has an outline and a known project is not parsed in full until something is to be written.
    init(at index: Int, of scan: TaskScan, projects: ProjectSet, zone: Zone) {
      guard let task = projects.task(at: index, of: scan, zone: zone) else {
        self.init(scan.source(at: index), projects: projects, zone: zone)
        return
      }
      let parsed = Parsed {
        let source = scan.source(at: index)
        return (TaskFile(source.document, path: source.path, zone: zone), source)
      }
      self.init(sound: task, parsed: parsed)
    }

    private init(sound task: TransitTask, parsed: Parsed) {
      (self.task, storedID, storedNumber, takesNumber, self.parsed) = (task, task.id, task.number, true, parsed)
    }

    var file: TaskFile { parsed.value.file }
    var source: Store.Source { parsed.value.source }

    /// Whether the file holds the task's id, which it must before a claim may rely on that id.
    var hasStoredID: Bool { storedID == task.id }

    /// The number in the file, unless the file is a copy and that number the original's.
    var statedNumber: Int? { storedID == nil || hasStoredID ? storedNumber : nil }

    /// Whether the task has no number, and its file could take one.
    var awaitsNumber: Bool { task.number == nil && takesNumber }
  }

  private final class Parsed: Sendable {
    typealias Value = (file: TaskFile, source: Store.Source)

    private let parse: @Sendable () -> Value
    /// An array, so that the thousands that are never parsed take no room for it.
    private let known = Mutex([Value]())

    init(_ parse: @escaping @Sendable () -> Value) { self.parse = parse }

    var value: Value {
      known.withLock { known in
        if known.isEmpty { known = [parse()] }
        return known[0]
      }
    }
  }
}
