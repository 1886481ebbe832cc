import UnicodeText

extension CommitMessage {
  /// A commit that `git merge --squash` has quoted in its message.
  package struct Quoted: Sendable {
    package let hash: String
    package var date: Timestamp?
    var lines: [String] = []

    package var message: CommitMessage { CommitMessage(lines.joined(separator: "\n").trimmed) }
  }

  private static let squashHeading = "Squashed commit of the following:"
  private static let quoteIndentation = "    "

  /// Separates a message's own lines from the commits that it quotes, which are listed as `git log` lists them.
  static func separatingQuoted(_ lines: [String]) -> (own: [String], quoted: [Quoted]) {
    guard let heading = lines.firstIndex(of: squashHeading) else { return (lines, []) }
    var own = Array(lines[...heading])
    var quoted: [Quoted] = []
    for line in lines[(heading + 1)...] {
      if let hash = quotedHash(in: line) {
        quoted.append(Quoted(hash: hash))
      } else if let current = quoted.indices.last, let date = quotedDate(in: line) {
        quoted[current].date = try? WrittenDate(typed: date).moment(in: .utc)
      } else if let current = quoted.indices.last, line.hasPrefix(quoteIndentation) || line.isEmpty {
        quoted[current].lines.append(String(line.dropFirst(quoteIndentation.count)))
      } else {
        own.append(line)
      }
    }
    return (own, quoted)
  }

  /// Reads a line that says `commit` and a full hash.
  private static func quotedHash(in line: String) -> String? {
    guard line.hasPrefix("commit ") else { return nil }
    let words = line.split(separator: " ")
    guard words.count == 2, words[1].count >= 40 else { return nil }
    return String(words[1])
  }

  /// Reads a line such as `Date:   Fri Jan 15 09:30:00 2027 +0100`, and puts it in an order that `WrittenDate` reads.
  private static func quotedDate(in line: String) -> String? {
    guard line.hasPrefix("Date: ") else { return nil }
    let words = line.split(separator: " ")
    guard words.count == 7 else { return nil }
    let month = words[2]
    let day = words[3]
    let time = words[4]
    let year = words[5]
    let zone = words[6]
    return "\(day) \(month) \(year) \(time) \(zone)"
  }
}
