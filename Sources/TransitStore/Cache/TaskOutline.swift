import Platform
import TransitModel

/// The few facts by which a task is chosen and checked against the others, without decoding its values.
///
/// Only a sound file has one: a file that has no problem and leaves nothing to a default.
package struct TaskOutline: Sendable, BitwiseCopyable {
  package let id: UniqueID
  /// Read in UTC, so it can be a day off where the file names no zone.
  package let roughCompletion: Timestamp
  /// 0 stands for none.
  private let storedNumber: Int
  package let projectKey: Int64
  private let statusIndex: UInt8
  /// Whether the task has a parent or blockers.
  package let hasLinks: Bool
  let hasNotices: Bool

  package var number: Int? { storedNumber > 0 ? storedNumber : nil }
  package var status: Status { Self.statuses[Int(statusIndex)] }

  private static let statuses = Status.allCases
  private static let requiredKeys = Field.all.filter(\.isRequired).map(\.key)

  /// Nil if the values leave something to a default.
  init?(_ values: TaskFile.Values, hasLinks: Bool, hasNotices: Bool) {
    guard let id = values.id, let status = values.lifecycle.status, let project = values.project else { return nil }
    guard values.name != nil, Self.requiredKeys.allSatisfy({ values.fields[$0] != nil }) else { return nil }
    guard values.creationDate != nil, values.lifecycle.lastChange != nil, values.modificationDate != nil else {
      return nil
    }
    guard values.lifecycle.completion != nil || !status.isTerminal else { return nil }
    self.id = id
    self.hasLinks = hasLinks
    self.hasNotices = hasNotices
    roughCompletion = values.lifecycle.completion ?? .distantPast
    storedNumber = values.number ?? 0
    projectKey = Self.key(ofProject: project)
    statusIndex = UInt8(Self.statuses.firstIndex(of: status) ?? 0)
  }

  /// What stands for a project as a file spells it.
  package static func key(ofProject spelling: String) -> Int64 {
    var spelling = spelling
    return spelling.withUTF8 { UnsafeRawBufferPointer($0).checksum }
  }
}
