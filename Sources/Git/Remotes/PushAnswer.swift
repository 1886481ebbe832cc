import Platform

/// What `git push --porcelain` reported of one ref.
///
/// Its exit status can mislead either way, so the ref's own line counts.
struct PushAnswer {
  /// What one URL answered.
  private struct Report {
    let isRejected: Bool
    let summary: Substring
  }

  private let reports: [Report]
  private let result: Subprocess.Result

  init(_ result: Subprocess.Result, for ref: String) {
    self.result = result
    reports = result.lines.compactMap { line in
      // A flag, `<from>:<to>` and a summary.
      let columns = line.split(separator: "\t")
      guard columns.count == 3, columns[1].hasSuffix(":" + ref) else { return nil }
      return Report(isRejected: columns[0] == "!", summary: columns[2])
    }
  }

  var isAccepted: Bool { !reports.isEmpty && rejection == nil }

  /// Whether a remote with several URLs took the push at one of them at least.
  var isAcceptedSomewhere: Bool { reports.contains { !$0.isRejected } }

  /// git's summary of why the ref was not updated. Nil if it was, or if it never came to that.
  var rejection: Substring? { reports.last(where: \.isRejected)?.summary }

  /// Whether the ref was not where the push expected it, which git itself noticed.
  var isOutOfDate: Bool { rejection?.hasPrefix("[rejected]") == true }

  /// Whether the remote's reason may be someone else's push to the same ref, and not a rule of its own.
  var mayBeContention: Bool {
    guard let rejection else { return false }
    let signs = ["cannot lock", "failed to lock", "failed to update", "incorrect old value", "already exists"]
    return signs.contains { rejection.contains($0) }
  }

  /// Why the push failed, with what the server itself said.
  var reason: String {
    guard let rejection else { return result.complaintWithoutAdvice }
    let message = serverMessage
    return message.isEmpty ? "\(rejection)." : "\(rejection). It said: \"\(message)\"."
  }

  /// What the server printed, on one line.
  private var serverMessage: String {
    let prefix = "remote:"
    let lines = result.errorText.split(whereSeparator: \.isNewline).filter { $0.hasPrefix(prefix) }
    // The rejection says this already.
    let telling = lines.filter { !$0.contains("error: hook declined to update") }
    let words = telling.prefix(Subprocess.Result.mostQuotedLines).flatMap { line in
      line.dropFirst(prefix.count).split(whereSeparator: \.isWhitespace)
    }
    return words.joined(separator: " ")
  }
}
