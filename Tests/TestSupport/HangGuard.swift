import Platform

/// Ends a test that would otherwise wait forever.
package enum HangGuard {
  /// Far more than anything takes on the slowest machine, so that only a hang reaches it.
  package static let limit = Duration.seconds(600)

  /// Returns once the condition holds. Throws if it has not within the limit.
  package static func wait(for what: String, until holds: () throws -> Bool) throws {
    let deadline = Deadline(after: limit)
    while try !holds() {
      guard !deadline.hasPassed else { throw Folder.Failure(description: "Waited in vain for \(what).") }
      SystemClock.sleep(for: .milliseconds(20))
    }
  }
}
