import TransitKit
import TransitOperations

/// What `sync`, `resolve` and `conflicts` print under `--json`.
extension JSON {
  init(_ report: SyncReport) {
    self = [
      "upstream": JSON(report.upstream),
      "destination": JSON(report.destination ?? report.upstream),
      "received": .number(report.received),
      "sent": .number(report.sent),
      "numbered": .number(report.numbered.count + report.renumbered.count),
      "overwritten": .number(report.overwritten.count),
      "closed": .number(report.closed.count),
      "committed": .number(report.committed),
    ]
  }

  init(_ resolution: Resolution) {
    self = [
      "path": .string(resolution.path),
      "resolution": .string(resolution.kind.rawValue),
      "otherPath": JSON(resolution.otherPath),
    ]
  }

  init(_ conflict: Conflict) {
    self = [
      "version": .string(conflict.id),
      "taskId": JSON(conflict.task?.id.description),
      "displayId": JSON(conflict.task?.number),
      "name": JSON(conflict.task?.name),
      "path": .string(conflict.path),
      "fields": JSON(conflict.overwrittenFields),
      "date": JSON(conflict.time),
      "settled": .bool(conflict.isSettled),
    ]
  }
}
