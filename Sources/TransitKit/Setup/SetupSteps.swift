import Git
import UnicodeText

/// What a command that sets up a clone has changed so far.
///
/// Such a command changes git's settings and several files, which cannot be done in one step. So each step leaves a
/// clone that works and can be repeated, and a failure says which steps were made.
final class SetupSteps {
  private var made: [String] = []

  /// Runs `body`. If it fails after changing something, the error says exactly what.
  static func reportingFailure<Value>(_ body: (SetupSteps) throws -> Value) throws -> Value {
    let steps = SetupSteps()
    do {
      return try body(steps)
    } catch {
      guard !steps.made.isEmpty else { throw error }
      let failure = TransitError(wrapping: error)
      throw TransitError(
        failure.code, "\(failure.cause) Before that, Transit \(steps.made.listed()).",
        fix: "\(failure.fix) Repeating the command does the rest.")
    }
  }

  /// - Parameter step: What was done, in the past tense: "wrote README.md".
  func record(_ step: String) { made.append(step) }

  /// Sets a key in a repository's own configuration, or with nil removes it.
  func configure(_ key: String, _ value: String?, in repository: inout Repository) throws {
    guard try repository.configure(key, value) else { return }
    record(value == nil ? "unset \(key)" : "set \(key)")
  }
}
