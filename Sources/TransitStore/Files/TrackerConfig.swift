import TransitModel
import UnicodeText

/// `.transit/config.yml`: the settings that every clone shares.
package struct TrackerConfig: Sendable {
  /// What happens when both sides of a merge changed one file.
  package enum MergeStyle: String, Sendable {
    case file, fields
  }

  /// The newest format that this program reads and writes.
  package static let format = 1

  package static let template = """
    # The version of the file format. Transit refuses one that is newer than it knows.
    format: \(format)
    # When two clones change one task: "file" keeps the later version whole, "fields" merges key by key.
    merge: file

    """

  package let merge: MergeStyle

  /// Throws if the file is of a newer format or cannot be understood. A missing file or key means the default.
  package init(_ bytes: [UInt8]) throws(TransitError) {
    var reader = FieldReader(Self.fenced(bytes), path: Layout.config)
    if let format = reader.value(.format, Self.readFormat), format > Self.format {
      throw TransitError(
        .invalidFile, "\(Layout.config) says format \(format), and this Transit knows format \(Self.format).",
        fix: "Upgrade Transit. Nothing was written.")
    }
    merge = reader.value(.merge, Self.readMergeStyle) ?? .file
    if let problem = reader.problems.first {
      // The opening fence is not in the file, so the reader's line numbers are one too high.
      let line = max(1, problem.line - 1)
      throw TransitError(Problem(path: problem.path, line: line, cause: problem.cause, fix: problem.fix))
    }
  }

  /// Puts the file between fences, so that it is read with the same tolerance as frontmatter.
  private static func fenced(_ bytes: [UInt8]) -> Document {
    let text = Document.plainText(bytes) ?? String(decoding: bytes, as: UTF8.self)
    // A `---` of the file's own would close the frontmatter, so it is made a comment.
    let yaml = text.hasPrefix("---") ? "#" + text : text
    return Document(Array("---\n\(yaml)\n---\n".utf8))
  }

  private static func readFormat(_ text: String) throws(TransitError) -> Int {
    if let number = Int(text), number > 0 { return number }
    throw TransitError(.invalidFile, "\(text.quoted) is not a format.", fix: "Write `format: \(format)`.")
  }

  private static func readMergeStyle(_ text: String) throws(TransitError) -> MergeStyle {
    if let style = MergeStyle(rawValue: text.lowercased()) { return style }
    throw TransitError(.invalidFile, "\(text.quoted) is not a way to merge.", fix: "Use file or fields.")
  }
}
