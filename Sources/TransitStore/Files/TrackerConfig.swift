import TransitModel
import UnicodeText

/// `.transit/config.yml`: the settings that every clone shares.
package struct TrackerConfig: Sendable {
  /// What happens when both sides of a merge changed one file.
  package enum MergeStyle: String, Sendable {
    case file, fields

    package init(typed text: String) throws(TransitError) {
      guard let style = MergeStyle(rawValue: text.lowercased()) else {
        throw TransitError(.invalidInput, "\(text.quoted) is not a way to merge.", fix: "Use file or fields.")
      }
      self = style
    }
  }

  /// Which tasks `next` may offer.
  package enum NextRule: String, Sendable {
    case any, approved

    package init(typed text: String) throws(TransitError) {
      guard let rule = NextRule(rawValue: text.lowercased()) else {
        throw TransitError(.invalidInput, "\(text.quoted) is not a rule for `next`.", fix: "Use any or approved.")
      }
      self = rule
    }
  }

  /// When a closing commit makes a task done, if the task is not in that commit.
  package enum CloseRule: String, Sendable {
    /// As soon as it is made.
    case commit
    /// Once it is on the default branch.
    case merged

    package init(typed text: String) throws(TransitError) {
      guard let rule = CloseRule(rawValue: text.lowercased()) else {
        throw TransitError(.invalidInput, "\(text.quoted) is not a time to close tasks.", fix: "Use commit or merged.")
      }
      self = rule
    }
  }

  /// The newest format of a tracker that this program reads and writes.
  package static let format = 1
  /// The format of a folder that only points at a branch. Earlier releases refuse it, and so start no second tracker.
  static let pointerFormat = 2

  package static let template = """
    # The version of the file format. Transit refuses one that is newer than it knows.
    format: \(format)
    # When two clones change one task: "file" keeps the later version whole, "fields" merges key by key.
    merge: file

    """

  package private(set) var merge = MergeStyle.file
  package private(set) var next = NextRule.any
  package private(set) var close = CloseRule.commit
  /// The branch that holds the tracker, if this folder only points at it.
  package private(set) var branch: String?
  /// The hash of the commit at which the tracker last left a branch of its own.
  package private(set) var movedFrom: String?
  /// The project of a task that names none, as the file spells it.
  package private(set) var defaultProject: String?
  package private(set) var lineOfDefaultProject = 1
  package private(set) var notices: [Problem] = []

  /// The defaults.
  package init() {}

  /// Throws if the file is of a newer format or cannot be understood. A missing file or key means the default.
  package init(_ bytes: [UInt8]) throws(TransitError) {
    var reader = FieldReader(Self.fenced(bytes), path: Layout.config)
    let format = reader.value(.format, Self.readFormat) ?? Self.format
    if format == Self.pointerFormat { branch = reader.text(.branch) }
    if format > Self.format, branch == nil {
      throw TransitError(
        .invalidFile, "\(Layout.config) says format \(format), and this Transit knows format \(Self.format).",
        fix: "Upgrade Transit. Nothing was written.")
    }
    merge = reader.value(.merge, MergeStyle.init(typed:)) ?? .file
    next = reader.value(.next, NextRule.init(typed:)) ?? .any
    close = reader.value(.close, CloseRule.init(typed:)) ?? .commit
    movedFrom = reader.text(.movedFrom)
    defaultProject = reader.text(.defaultProject)
    lineOfDefaultProject = Self.lineInFile(reader.line(of: .defaultProject))
    notices = reader.notices.map(Self.withoutFence)
    if let problem = reader.problems.first { throw TransitError(Self.withoutFence(problem)) }
  }

  /// Puts the file between fences, so that it is read with the same tolerance as frontmatter.
  static func fenced(_ bytes: [UInt8]) -> Document {
    let text = text(of: bytes)
    let lineEnd = text.contains("\r\n") ? "\r\n" : "\n"
    // A `---` of the file's own would close the frontmatter, so it is made a comment.
    var yaml = text.hasPrefix("---") ? "#" + text : text
    if !yaml.isEmpty, yaml.utf8.last != .lineFeed { yaml += lineEnd }
    return Document(Array("---\(lineEnd)\(yaml)---\(lineEnd)".utf8))
  }

  /// The file's text with its own line ends, and without a byte order mark.
  static func text(of bytes: [UInt8]) -> String {
    Document.unicodeText(bytes) ?? String(decoding: bytes, as: UTF8.self)
  }

  /// The opening fence is not in the file, so the reader's line numbers are one too high.
  private static func lineInFile(_ line: Int) -> Int { max(1, line - 1) }

  private static func withoutFence(_ problem: Problem) -> Problem {
    Problem(path: problem.path, line: lineInFile(problem.line), cause: problem.cause, fix: problem.fix)
  }

  private static func readFormat(_ text: String) throws(TransitError) -> Int {
    if let number = Int(text), number > 0 { return number }
    throw TransitError(.invalidFile, "\(text.quoted) is not a format.", fix: "Write `format: \(format)`.")
  }
}
