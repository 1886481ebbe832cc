/// What one task says about others, in its source's own ids.
struct ForeignLinks {
  /// What the other tasks call this one.
  var ids: [String] = []
  /// The spellings of its parent. The first that names a task counts.
  var parents: [String] = []
  /// Each of these texts may name several tasks, with commas between them.
  var blockers: [String] = []
  /// The tasks that this one blocks.
  var blocked: [String] = []
}

/// How the tasks of one format name each other.
///
/// The links are read from the `import.*` metadata, so that a task from an earlier import is read like a new one.
struct LinkScheme {
  /// Where an id means the same task.
  enum Reach {
    case input, project, tracker
  }

  var reach: Reach
  /// Whether a task may also be named by its name.
  var matchesNames = false
  var read: (_ metadata: [String: String]) -> ForeignLinks
}

extension [String: String] {
  /// What `SourceRecord.keep` has stored under these keys.
  func kept(_ keys: String...) -> [String] { keys.compactMap { self["import." + $0] } }

  /// The task's identity in its source, without the name of the format.
  var keptIdentity: [String] { kept("id").map { String($0.drop { $0 != ":" }.dropFirst()) } }
}
