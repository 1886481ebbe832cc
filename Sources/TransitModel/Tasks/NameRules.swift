import UnicodeText

extension TaskEdit {
  /// Refuses a name that no task or project may have.
  ///
  /// - Parameter owner: What the name is of, for the message.
  package static func validate(name: String, of owner: String) throws(TransitError) {
    if name.hasTooManyMarksInARow {
      let cause = "The name has more than \(String.mostMarksInARow) combining marks in a row."
      throw TransitError(.invalidInput, cause, fix: "Remove some.")
    }
    if name.isBlank {
      throw TransitError(.invalidInput, "The name \(name.quoted) is blank.", fix: "Give the \(owner) a name.")
    }
    // Bytes are quicker to count than characters, and there are never fewer of them.
    if name.utf8.count > Limits.nameCharacters, name.count > Limits.nameCharacters {
      throw TransitError(
        .invalidInput, "The name \(name.quoted) has \(name.count) characters.",
        fix: "Keep it to 1,000 and put the rest in the description.")
    }
  }
}
