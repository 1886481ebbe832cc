import TransitKit
import UnicodeText

extension TransitError {
  /// The error for input that cannot be imported. It names the place, and says that nothing was imported.
  static func refusal(
    at place: String, _ cause: String, fix: String = "Check the file, and the format that --from names."
  ) -> TransitError {
    TransitError(.invalidInput, "\(place): \(cause)", fix: "\(fix) Nothing was imported.")
  }

  static func tooManyMarks(at place: String) -> TransitError {
    refusal(
      at: place, "A letter has more than \(String.mostMarksInARow) combining marks.", fix: "Take those marks out.")
  }

  static func tooLong(_ what: String, at place: String) -> TransitError {
    refusal(at: place, "\(what) is longer than \(Limits.importedValueBytes >> 20) MiB.", fix: "Shorten it.")
  }
}
