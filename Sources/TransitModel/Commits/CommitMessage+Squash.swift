import UnicodeText

extension CommitMessage {
  /// A commit that `git merge --squash` has quoted in its message.
  package struct Quoted: Sendable {
    package let hash: String
    package var date: Timestamp?
    var lines: [String] = []

    package var message: CommitMessage { CommitMessage(lines.joined(separator: "\n").trimmed) }
  }

  /// Parts a message's own lines from the commits that it quotes, which are listed as `git log` lists them.
  static func separatingQuoted(_ lines: [String]) -> (own: [String], quoted: [Quoted]) {
    guard let heading = lines.firstIndex(of: "Squashed commit of the following:") else { return (lines, []) }
    var (own, quoted) = (Array(lines[...heading]), [Quoted]())
    for line in lines[(heading + 1)...] {
      let words = line.split(separator: " ")
      if line.hasPrefix("commit "), words.count == 2, words[1].count >= 40 {
        quoted.append(Quoted(hash: String(words[1])))
      } else if !quoted.isEmpty, line.hasPrefix("Date: "), words.count == 7 {
        // "Date:   Fri Jan 15 09:30:00 2027 +0100"
        let reordered = [3, 2, 5, 4, 6].map { words[$0] }.joined(separator: " ")
        quoted[quoted.count - 1].date = try? WrittenDate(typed: reordered).moment(in: .utc)
      } else if !quoted.isEmpty, line.hasPrefix("    ") || line.isEmpty {
        quoted[quoted.count - 1].lines.append(String(line.dropFirst(4)))
      } else {
        own.append(line)
      }
    }
    return (own, quoted)
  }
}
