import UnicodeText

extension Repository {
  /// One move of a ref.
  package struct ReflogEntry: Sendable {
    /// Where it led.
    package let id: ObjectID
    /// What made it, such as `commit (amend): Fix the redirect`.
    package let message: String

    /// The message without the commit's subject.
    package var action: Substring { message.prefix { $0 != ":" } }
  }

  /// A commit that a ref has pointed at.
  struct PastRefValue {
    let ref: Substring
    let commit: ObjectID
    /// When the ref moved there, in seconds since 1970.
    let time: Int64
  }

  /// A commit's subject can have any length, and what is made of it has to fit on a command line.
  static let longestReflogLine = 1000

  /// Where HEAD has been, latest first. Empty if git keeps no such log here.
  package func reflog(last count: Int) throws -> [ReflogEntry] {
    try walkReflogs(of: "HEAD", option: "-\(count)", detailFormat: "%gs").map { commit, message in
      let room = Self.longestReflogLine - "\(commit) ".utf8.count
      return ReflogEntry(id: commit, message: message.prefix(room).utf8Text)
    }
  }

  /// Where some refs have been, latest first, as far back as their logs go.
  ///
  /// - Parameter refs: A ref, or an option of `git log` that selects several.
  func pastValues(of refs: String) throws -> [PastRefValue] {
    try walkReflogs(of: refs, option: "--date=unix", detailFormat: "%gD").compactMap { commit, selector in
      // The selector reads "refs/remotes/origin/main@{1767225600}".
      let parts = selector.utf8Text.split(separator: "@{")
      guard parts.count == 2, let time = Int64(parts[1].dropLast()) else { return nil }
      return PastRefValue(ref: parts[0], commit: commit, time: time)
    }
  }

  /// The entries of some refs' logs, each with what `detailFormat` prints for it. A ref with no log has none.
  private func walkReflogs(of refs: String, option: String, detailFormat: String) throws
    -> [(commit: ObjectID, detail: ArraySlice<UInt8>)]
  {
    let arguments = ["log", "--walk-reflogs", option, "--format=%H \(detailFormat)"] + Self.plainLog + [refs, "--"]
    return try attempt(arguments).output.split(separator: .lineFeed).compactMap { line in
      let (hash, detail) = line.parted(at: .space)
      guard let commit = ObjectID(hex: hash) else { return nil }
      return (commit, detail ?? [])
    }
  }
}
