/// A task from another tracker, in Transit's terms.
package struct IncomingTask: Sendable {
  /// Complete, but for its project, number and path.
  package let task: TransitTask
  /// A project's UUID, stem or name. One that does not exist is added.
  package var project: String
  /// For a project that has to be added.
  package var projectDescription: String?
  package let comments: [TaskComment]
  /// Where in the input it is, for a message.
  package let place: String

  package init(task: TransitTask, project: String, comments: [TaskComment], place: String) {
    self.task = task
    self.project = project
    self.comments = comments
    self.place = place
  }

  /// Runs `body`. If it refuses the task, the error says where in the input that is.
  func namingPlace<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let error as TransitError {
      throw TransitError(.invalidInput, "\(place): \(error.cause)", fix: "\(error.fix) Nothing was imported.")
    }
  }
}
