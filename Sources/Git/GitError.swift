import Platform

/// Something that git or libgit2 would not do, with its own words for why.
package struct GitError: Error, CustomStringConvertible {
  package let operation: String
  package let message: String

  package init(operation: String, message: String) {
    self.operation = operation
    self.message = message
  }

  package var description: String { "\(operation) failed: \(message)" }
}

extension Subprocess.Result {
  /// What git said went wrong, as one sentence and without its hints.
  package var complaint: String {
    let lines = (errorOutput.isEmpty ? text : errorText).split(whereSeparator: \.isNewline)
      .filter { !$0.hasPrefix("hint:") }
      .map { $0.trimmingPrefix("fatal: ").trimmingPrefix("error: ").split(whereSeparator: \.isWhitespace) }
    let said = lines.prefix(12).joined().joined(separator: " ")
    if said.isEmpty { return "It ended with status \(status)." }
    return said.hasSuffix(".") ? said : said + "."
  }

  /// The first line of the output.
  package var line: String { String(decoding: output.prefix { $0 != 0x0A }, as: UTF8.self) }

  /// The output of a command run with `-z`.
  var fields: [String] { output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) } }
}
