import Platform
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
    let entries = try endOfHeadLog(count: count) ?? walkReflogs(of: "HEAD", option: "-\(count)", detailFormat: "%gs")
    return entries.map { commit, message in
      let room = Self.longestReflogLine - "\(commit) ".utf8.count
      return ReflogEntry(id: commit, message: message.prefix(room).utf8Text)
    }
  }

  /// Reads HEAD's log without starting a process. Nil unless the end of its file has that many whole, plain entries.
  private func endOfHeadLog(count: Int) -> [(commit: ObjectID, detail: ArraySlice<UInt8>)]? {
    let mostBytes = 16 << 10
    // Reading fails if git appends meanwhile, and git is then asked.
    guard keepsRefsInFiles, let bytes = try? FileSystem().readEnd(of: gitDirectory / "logs/HEAD", count: mostBytes),
      bytes.last == .lineFeed
    else { return nil }
    let isWhole = bytes.count < mostBytes
    let lines = bytes.split(separator: .lineFeed).dropFirst(isWhole ? 0 : 1).suffix(count).reversed()
    guard isWhole || lines.count == count else { return nil }
    // A line is "OLD NEW NAME <EMAIL> TIME ZONE", and after a tab the message.
    let entries = lines.compactMap { line in
      let (facts, message) = line.parted(at: UInt8(ascii: "\t"))
      let hash = facts.split(separator: .space, maxSplits: 2).dropFirst().first
      return hash.flatMap(ObjectID.init(hex:)).map { (commit: $0, detail: message ?? []) }
    }
    return entries.count == lines.count ? entries : nil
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
