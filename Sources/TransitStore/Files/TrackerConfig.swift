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
    // Fenced, so that it is read with the same tolerance as frontmatter. Line numbers then run one ahead.
    let text = Document.plainText(bytes) ?? String(decoding: bytes, as: UTF8.self)
    let yaml = text.hasPrefix("---") ? "#" + text : text
    var reader = FieldReader(Document(Array("---\n\(yaml)\n---\n".utf8)), path: Layout.config)
    let format = reader.value(.format) { text throws(TransitError) in
      if let format = Int(text), format > 0 { return format }
      throw TransitError(.invalidFile, "\(text.quoted) is not a format.", fix: "Write `format: \(Self.format)`.")
    }
    if let format, format > Self.format {
      throw TransitError(
        .invalidFile, "\(Layout.config) says format \(format), and this Transit knows format \(Self.format).",
        fix: "Upgrade Transit. Nothing was written.")
    }
    merge =
      reader.value(.merge) { text throws(TransitError) in
        if let style = MergeStyle(rawValue: text.lowercased()) { return style }
        throw TransitError(.invalidFile, "\(text.quoted) is not a way to merge.", fix: "Use file or fields.")
      } ?? .file
    if let problem = reader.problems.first {
      throw TransitError(
        Problem(path: problem.path, line: max(1, problem.line - 1), cause: problem.cause, fix: problem.fix))
    }
  }
}
