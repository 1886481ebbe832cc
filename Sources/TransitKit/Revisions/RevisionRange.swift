import Git
import UnicodeText

/// Two revisions as git writes them: `FROM..TO`. Either may be left out, and one alone is FROM.
package struct RevisionRange: Sendable {
  let from: String?
  /// Nil is the work tree.
  let to: String?

  package init(typed text: String?) {
    var ends = (text ?? "").split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false)
    // `FROM...TO` is taken as `FROM..TO`.
    if ends.count == 2 { ends[1] = ends[1].trimmingPrefix(".") }
    from = ends[0].isEmpty ? nil : String(ends[0])
    to = ends.count < 2 || ends[1].isEmpty ? nil : String(ends[1])
  }
}

extension Repository {
  /// The commit that a user's revision names.
  func commit(named revision: String) throws -> LogEntry {
    // git would take a leading dash for an option.
    let id = revision.hasPrefix("-") ? nil : try resolve(revision + "^{commit}")
    if let id, let entry = try log(["-1", id.description]).first { return entry }
    throw TransitError(
      .invalidInput, "\(revision.quoted) names no commit.", fix: "Give a branch, a tag or a hash that this clone has.")
  }
}
