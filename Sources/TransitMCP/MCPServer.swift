import JSONText
import Platform
import TransitKit
import TransitOperations
import UnicodeText

/// Serves the Model Context Protocol, one JSON-RPC message at a time.
///
/// Older clients agree on a revision of the protocol once, with `initialize`. Newer ones are stateless, and name their
/// revision in every request. Both kinds are served.
package struct MCPServer {
  var context: Context
  /// The revision that `initialize` settled on. It is nil until a client has sent that.
  var agreedVersion: String?

  package init(context: Context) {
    var context = context
    context.caller = .agent
    context.mayUseTerminal = false
    self.context = context
  }

  /// The line to send back, if the message calls for one.
  package mutating func answer(_ line: LineReader.Line) -> String? {
    guard case .bytes(let bytes) = line else {
      let failure = RequestFailure(code: .invalidRequest, message: "The message is larger than 8 MiB.")
      return failure.response(to: nil).compactText
    }
    let isBlank = bytes.allSatisfy { $0 <= UInt8(ascii: " ") }
    if isBlank { return nil }
    do {
      let message = try JSONParser(bytes, maximumDepth: Limits.nesting).value()
      return answer(messageOrBatch: message)?.compactText
    } catch {
      let failure = RequestFailure(code: .parse, message: "The message is not valid JSON. \(error)")
      return failure.response(to: nil).compactText
    }
  }

  private mutating func answer(messageOrBatch message: JSON) -> JSON? {
    guard allowsBatches, let batch = message.items, !batch.isEmpty else { return answer(message: message) }
    let answers = batch.compactMap { answer(message: $0) }
    return answers.isEmpty ? nil : .array(answers)
  }

  private mutating func answer(message: JSON) -> JSON? {
    // This server sends no requests, so nothing waits for a response.
    if message.isResponse { return nil }
    let id = message.usableID
    let hasUnusableID = id == nil && message["id"] != nil
    guard message["jsonrpc"]?.string == "2.0", let method = message["method"]?.string, !hasUnusableID else {
      let reason = "A request is one object with \"jsonrpc\": \"2.0\", a method, and a string or integer id."
      return RequestFailure(code: .invalidRequest, message: reason).response(to: id)
    }
    // A message without an id is a notification, which gets no answer.
    guard let id else { return nil }
    do {
      return ["jsonrpc": "2.0", "id": id, "result": try result(of: method, message["params"] ?? .null)]
    } catch {
      return error.response(to: id)
    }
  }
}

extension JSON {
  fileprivate var isResponse: Bool {
    guard self["method"] == nil else { return false }
    return self["result"] != nil || self["error"] != nil
  }

  /// The message's id, if it is a string or an integer.
  fileprivate var usableID: JSON? {
    guard let id = self["id"], id.string != nil || id.integer != nil else { return nil }
    return id
  }
}
