import Git
import TransitStore

extension String {
  /// Text that a user piped in, in any encoding that a task file may have, without its last line end.
  package init(userText bytes: [UInt8]) throws(TransitError) {
    guard let text = Document.plainText(bytes) else {
      throw TransitError(
        .invalidInput, "The text is neither UTF-8 nor UTF-16 with a byte order mark.", fix: "Convert it to UTF-8.")
    }
    self = text
  }
}

extension String {
  func requireBranchName() throws(TransitError) {
    if isBranchName { return }
    throw TransitError(
      .invalidInput, "\(quoted) cannot be the name of a branch.", fix: "Use a plain name, such as tasks.")
  }
}
