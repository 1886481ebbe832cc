/// A value that few tasks have. The others are quicker to copy without the room for it.
package enum Rare<Value: Equatable & Sendable>: Equatable, Sendable {
  case none
  indirect case some(Value)

  package init(_ value: Value?) { self = value.map(Rare.some) ?? .none }

  package var value: Value? { if case .some(let value) = self { value } else { nil } }
}
