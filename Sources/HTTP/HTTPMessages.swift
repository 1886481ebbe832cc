package struct HTTPRequest: Sendable {
  package enum Method: Sendable {
    case get, post, other
  }

  package let method: Method
  /// Without the query, and not decoded.
  package let path: String
  /// By their names in lower case. A header that came several times has its values joined by commas.
  package let headers: [String: String]
  package let body: [UInt8]
}

package struct HTTPResponse: Sendable {
  package enum Status: Int32, Sendable {
    case ok = 200
    case badRequest = 400
    case unauthorized = 401
    case forbidden = 403
    case notFound = 404
    case methodNotAllowed = 405
    case conflict = 409
    case unprocessable = 422

    var reason: String {
      switch self {
      case .ok: "OK"
      case .badRequest: "Bad Request"
      case .unauthorized: "Unauthorized"
      case .forbidden: "Forbidden"
      case .notFound: "Not Found"
      case .methodNotAllowed: "Method Not Allowed"
      case .conflict: "Conflict"
      case .unprocessable: "Unprocessable Content"
      }
    }
  }

  package let status: Status
  package var headers: [String: String]
  package let body: [UInt8]

  package init(_ status: Status, type: String, body: [UInt8]) {
    self.status = status
    self.body = body
    headers = ["Content-Type": type]
  }
}
