import Platform
import UnicodeText

/// Reading what git prints.
extension Subprocess.Result {
  /// How many lines of another program's words go into one message.
  static let mostQuotedLines = 12

  /// What git said went wrong, as one sentence and without its hints.
  package var complaint: String {
    let report = errorOutput.isEmpty ? text : errorText
    let lines = report.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("hint:") }
    let words = lines.prefix(Self.mostQuotedLines).flatMap { line in
      line.trimmingPrefix("fatal: ").trimmingPrefix("error: ").split(whereSeparator: \.isWhitespace)
    }
    if words.isEmpty { return "It ended with status \(status)." }
    let sentence = words.joined(separator: " ")
    return sentence.hasSuffix(".") ? sentence : sentence + "."
  }

  /// The complaint without the paragraph of advice that git adds whenever a remote cannot be reached.
  var complaintWithoutAdvice: String {
    let parts = complaint.split(separator: " Could not read from remote repository.")
    guard let beforeAdvice = parts.first else { return complaint }
    return String(beforeAdvice)
  }

  /// The first line of the output.
  package var line: String { output.prefix { $0 != .lineFeed }.utf8Text }

  /// The lines of the output that are not empty.
  var lines: [Substring] { text.split(separator: "\n") }

  /// The output of a command that prints one hash on each line.
  var objectIDs: [ObjectID] { lines.compactMap { ObjectID($0) } }

  /// The output of a command run with `-z`.
  var fields: [String] { output.split(separator: .nul).map(\.utf8Text) }
}

/// A line of `ls-tree`, `ls-files --stage` or `merge-tree`: some words, a tab and a path.
struct PathLine {
  let words: [Substring]
  let path: String

  init(_ line: String) {
    let (head, tail) = line.utf8.parted(at: .tab)
    words = head.utf8Text.split(separator: " ")
    path = tail?.utf8Text ?? ""
  }
}

extension UInt8 {
  /// What ends each field under `-z`.
  static var nul: UInt8 { 0 }
}

extension Collection<UInt8> {
  var utf8Text: String { String(decoding: self, as: UTF8.self) }

  /// What stands before and after the first `separator`. Without one, `after` is nil.
  func parted(at separator: UInt8) -> (before: SubSequence, after: SubSequence?) {
    guard let place = firstIndex(of: separator) else { return (self[...], nil) }
    return (self[..<place], self[index(after: place)...])
  }
}
