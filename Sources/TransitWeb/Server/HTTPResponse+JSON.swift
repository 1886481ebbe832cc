import HTTP
import JSONText
import TransitKit
import TransitOperations
import UnicodeText

extension HTTPResponse {
  static func json(_ value: JSON, status: Status = .ok) -> HTTPResponse {
    HTTPResponse(status, type: "application/json", body: Array(value.compactText.utf8))
  }

  /// The body is what `transit intent` prints.
  static func failure(_ error: TransitError) -> HTTPResponse {
    let status: Status =
      switch error.code {
      case .taskNotFound, .projectNotFound: .notFound
      case .statusChanged: .conflict
      case .invalidInput, .invalidStatus, .invalidType, .ambiguousTask, .ambiguousProject: .badRequest
      default: .unprocessable
      }
    return json(JSON(error), status: status)
  }

  static func refusal(_ status: Status, _ cause: String, fix: String) -> HTTPResponse {
    json(JSON(TransitError(.invalidInput, cause, fix: fix)), status: status)
  }

  static let unknownPath = refusal(.notFound, "There is nothing at this address.", fix: "Use /api/intents/NAME.")

  static func wrongMethod(allowed: String) -> HTTPResponse {
    var response = refusal(.methodNotAllowed, "This address does not take that method.", fix: "Use \(allowed).")
    response.headers["Allow"] = allowed
    return response
  }

  /// They go as a JSON array with every byte but letters and digits in percent encoding.
  mutating func add(warnings: [String]) {
    guard !warnings.isEmpty else { return }
    let encoded = JSON(warnings).compactText.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = character.isASCII && (character.isLetter || character.isNumber)
      return isPlain ? String(character) : "%" + Int(byte).padded(to: 2, radix: 16)
    }
    headers["Transit-Warnings"] = encoded.joined()
  }
}
