import JSONText

/// Where a value lies in an answer, which decides how much of it is promised.
struct Place: CustomStringConvertible {
  enum ListRule {
    /// The same items in the same order.
    case fixed
    /// The same values in any order.
    case sameSet
    /// At least the same values.
    case growingSet
    /// At least the same entries, which are known by this key.
    case growingTable(key: String)
  }

  /// The keys whose text is for people, wherever they are.
  private static let wordingKeys: Set = [
    "hint", "cause", "fix", "note", "fixed", "warnings", "undone", "help", "summary", "usage", "instructions",
  ]

  private var keys: [String] = []
  private(set) var description = "answer"

  subscript(key: String) -> Place {
    var inner = self
    inner.keys.append(key)
    inner.description += "." + key
    return inner
  }

  subscript(item name: String) -> Place {
    var inner = self
    inner.description += "[\(name)]"
    return inner
  }

  var isInToolList: Bool { keys.starts(with: ["result", "tools"]) }

  /// A tool's result repeats its JSON as text.
  var holdsEncodedJSON: Bool { keys == ["result", "content", "text"] }

  /// What the server tells its own HTML board, which comes from the same build.
  var isPrivate: Bool { keys == ["result", "_meta", "transit/view"] }

  /// The type that a tool's schema gives for a value. Of a list, the first has to stay: a schema names only one, and the
  /// other answers show that null is still taken.
  var holdsInputTypes: Bool { isInToolList && keys.contains("inputSchema") && keys.last == "type" }

  /// Whether any other text may stand where the release had `text`.
  func holdsWording(_ text: String) -> Bool {
    guard let key = keys.last else { return false }
    switch key {
    case "description", "title": return describesServer
    case "message": return keys == ["error", "message"]
    case "value": return keys == ["options", "value"]
    // The id of a version that lost a merge has this key too.
    case "version": return text.wholeMatch(of: /\d+\.\d+\.\d+/) != nil
    default: return Self.wordingKeys.contains(key)
    }
  }

  func listRule(forItemsLike item: JSON?) -> ListRule {
    switch keys {
    case [] where item?["command"] != nil: .growingTable(key: "command")
    case ["options"]: .growingTable(key: "flag")
    case ["result", "tools"]: .growingTable(key: "name")
    case ["result", "resources"]: .growingTable(key: "uri")
    case ["result", "supportedVersions"]: .growingSet
    case _ where isInToolList && keys.last == "enum": .growingSet
    case _ where isInToolList && keys.last == "required": .sameSet
    default: .fixed
    }
  }

  private var describesServer: Bool {
    isInToolList || keys.starts(with: ["result", "resources"]) || keys.contains { $0.hasSuffix("serverInfo") }
  }
}
