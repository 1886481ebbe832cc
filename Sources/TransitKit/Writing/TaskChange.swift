/// A task after a change, and before it.
public struct TaskChange: Sendable {
  public let before: TransitTask
  public let after: TransitTask

  /// False if the task was already as asked. Its file was then left alone.
  public var isChange: Bool { before != after }
}
