import Platform
import TransitModel

/// The few facts by which a task is chosen and checked against the others, without reading its file.
///
/// Only a file that has no problem and leaves nothing to a default has one.
package struct TaskOutline: Sendable, BitwiseCopyable {
  package let id: UniqueID
  /// Read in UTC, so it can be a day off where the file names no zone.
  package let roughCompletion: Timestamp
  private let storedNumber: Int
  package let projectKey: Int64
  private let statusIndex: Int

  package var number: Int? { storedNumber > 0 ? storedNumber : nil }
  package var status: Status { Self.statuses[statusIndex] }

  private static let statuses = Status.allCases

  init?(_ values: TaskFile.Values) {
    guard let id = values.id, let status = values.lifecycle.status, let project = values.project, values.name != nil,
      values.type != nil,
      values.creationDate != nil, values.lifecycle.lastChange != nil, values.modificationDate != nil,
      values.lifecycle.completion != nil || !status.isTerminal
    else { return nil }
    self.id = id
    (roughCompletion, storedNumber) = (values.lifecycle.completion ?? .distantPast, values.number ?? 0)
    (projectKey, statusIndex) = (Self.key(ofProject: project), Self.statuses.firstIndex(of: status) ?? 0)
  }

  /// What stands for a project as a file spells it.
  package static func key(ofProject spelling: String) -> Int64 {
    var spelling = spelling
    return spelling.withUTF8 { UnsafeRawBufferPointer($0).checksum }
  }
}
