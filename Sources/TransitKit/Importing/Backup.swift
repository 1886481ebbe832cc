import TransitStore

/// A tracker's files, as a restore is to write them.
package struct Backup: Sendable {
  package struct Task: Sendable {
    package let id: UniqueID
    package let number: Int?
    package let project: UniqueID?
    package let file: TaskFile

    package init(id: UniqueID, number: Int?, project: UniqueID?, file: TaskFile) {
      self.id = id
      self.number = number
      self.project = project
      self.file = file
    }
  }

  package enum Mode: String, CaseIterable, Sendable {
    /// Adds and updates by id, the later write winning.
    case merge
    /// Makes the tracker match the backup, and abandons the tasks that it lacks.
    case overwrite
  }

  package var projects: [ProjectFile] = []
  package var milestones: [MilestoneFile] = []
  package var tasks: [Task] = []
  package var comments: [(path: String, bytes: [UInt8])] = []

  package init() {}
}
