import JSONText
import TransitKit
import UnicodeText

/// An intent's input, with no key unknown, repeated or missing, and every value of the right JSON type.
struct Arguments {
  private let input: JSON

  init(_ input: JSON, for parameters: [ParameterUse]) throws(TransitError) {
    let names = parameters.map(\.name)
    let fix = names.isEmpty ? "This takes no fields." : "The fields are \(names.listed())."
    guard let pairs = input.pairs else {
      throw TransitError(.invalidInput, "The input is not a JSON object.", fix: fix)
    }
    var seen: Set<String> = []
    for (key, _) in pairs {
      guard names.contains(key) else {
        throw TransitError(.invalidInput, "\(key.quoted) is not a field." + key.suggestion(among: names), fix: fix)
      }
      guard seen.insert(key).inserted else {
        throw TransitError(.invalidInput, "\(key.quoted) is given twice.", fix: "Give it once.")
      }
    }
    let missing = parameters.filter { $0.isRequired && !seen.contains($0.name) }.map(\.name.quoted)
    guard missing.isEmpty else { throw TransitError(.invalidInput, "The input lacks \(missing.listed()).", fix: fix) }
    for parameter in parameters {
      if let value = input[parameter.name] { try parameter.check(value) }
    }
    self.input = input
  }

  /// How many keys were given.
  var count: Int { input.pairs?.count ?? 0 }

  /// Throws if the input has one of these keys.
  func refuse(_ parameters: [ParameterUse], beside name: String) throws(TransitError) {
    guard let given = parameters.first(where: { input[$0.name] != nil }) else { return }
    throw TransitError(.invalidInput, "\(given.name.quoted) cannot go with \(name.quoted).", fix: "Give one of them.")
  }

  /// The value of a required parameter.
  func value<Value>(_ parameter: Parameter<Value>) throws(TransitError) -> Value {
    try parameter.value(from: input[parameter.name] ?? .null)
  }

  /// The value of an optional parameter, or nil if the input lacks it.
  func given<Value>(_ parameter: Parameter<Value>) throws(TransitError) -> Value? {
    try input[parameter.name].map(parameter.value(from:))
  }
}
