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
    private let contents: LazyContents

    init(task: TransitTask, file: TaskFile, raw: RawFile) {
      self.task = task
      storedID = file.values.id
      storedNumber = file.values.number
      takesNumber = file.document.isWritable && !file.problems.contains { $0.field == .id || $0.field == .displayId }
      contents = LazyContents { (file, raw) }
    }

    init(_ raw: RawFile, projects: ProjectSet, zone: Zone) {
      let file = TaskFile(raw.document, path: raw.path, zone: zone)
      self.init(task: TransitTask(file, projects: projects), file: file, raw: raw)
    }

    /// A file whose values are in the cache is not parsed until something is to be written.
    init(at index: Int, of scan: TaskScan, projects: ProjectSet, zone: Zone) {
      guard let task = projects.cachedTask(at: index, of: scan, zone: zone) else {
        self.init(scan.rawFile(at: index), projects: projects, zone: zone)
        return
      }
      let contents = LazyContents {
        let raw = scan.rawFile(at: index)
        return (TaskFile(raw.document, path: raw.path, zone: zone), raw)
      }
      self.init(sound: task, contents: contents)
    }

    private init(sound task: TransitTask, contents: LazyContents) {
      self.task = task
      self.contents = contents
      storedID = task.id
      storedNumber = task.number
      takesNumber = true
    }

    var file: TaskFile { contents.value.file }
    var raw: RawFile { contents.value.raw }

    /// Whether the file holds the task's id, which it must before a number or a comment may rely on that id.
    var hasStoredID: Bool { storedID == task.id }

    /// The number in the file, unless the file is a copy and that number the original's.
    var statedNumber: Int? { storedID == nil || hasStoredID ? storedNumber : nil }

    /// Whether the task has no number, and its file could take one.
    var awaitsNumber: Bool { task.number == nil && takesNumber }

    /// Runs `body`, or warns and returns nil if the file cannot take the change: one bad file affects no other.
    func unlessUnwritable<Value>(warn: (String) -> Void, _ body: () throws -> Value) throws -> Value? {
      do {
        return try body()
      } catch let error as TransitError where error.code == .invalidFile || error.code == .invalidInput {
        warn("\(task.label) was left as it is. \(error)")
        return nil
      }
    }
  }

  /// A file that is parsed when it is first asked for.
  private final class LazyContents: Sendable {
    typealias Value = (file: TaskFile, raw: RawFile)

    private let parse: @Sendable () -> Value
    /// An array and not an optional, so that the thousands that are never parsed take no room for a value.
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
