import Terminal
import TransitKit
import UnicodeText

extension Project {
  /// The project, what happened to it, and its colour and description, so that defaults are seen.
  package func confirmation(_ what: String) -> Line {
    "Project " + line + " \(what)  " + Line("\(color), \(description.trimmed.quoted)", .dim)
  }
}
