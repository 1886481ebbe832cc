import Platform

/// What `git push --porcelain` reported of one ref. Its exit status can mislead either way, so the ref's own line counts.
struct PushAnswer {
  /// One line for each URL that answered: a flag, `<from>:<to>` and a summary.
  private let lines: [[Substring]]
  private let result: Subprocess.Result

  init(_ result: Subprocess.Result, pushing commit: ObjectID, to ref: String) {
    self.result = result
    let all = result.text.split(separator: "\n").map { $0.split(separator: "\t") }
    lines = all.filter { $0.count == 3 && $0[1] == "\(commit):\(ref)" }
  }

  var isAccepted: Bool { !lines.isEmpty && rejection == nil }

  /// Whether a remote with several URLs took the push at one of them at least.
  var isAcceptedSomewhere: Bool { lines.contains { $0[0] != "!" } }

  /// git's summary of why the ref was not updated. Nil if it was, or if it never came to that.
  var rejection: Substring? { lines.last { $0[0] == "!" }?[2] }

  /// Whether the ref was not where the push expected it, which git itself noticed.
  var isOutOfDate: Bool { rejection?.hasPrefix("[rejected]") == true }

  /// Whether the remote's reason may be a rival's push to the same ref, and not a rule of its own.
  var mayBeContention: Bool {
    let signs = ["cannot lock", "failed to lock", "failed to update", "incorrect old value", "already exists"]
    return signs.contains { rejection?.contains($0) == true }
  }

  /// Why the push failed, with what the server itself said.
  var reason: String {
    guard let rejection else { return result.firstComplaint }
    let said = result.errorText.split(whereSeparator: \.isNewline).filter { $0.hasPrefix("remote:") }
    let words = said.prefix(12).flatMap { $0.dropFirst("remote:".count).split(whereSeparator: \.isWhitespace) }
    return words.isEmpty ? "\(rejection)." : "\(rejection). It said: \"\(words.joined(separator: " "))\"."
  }
}
