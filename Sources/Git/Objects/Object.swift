/// A git object as it is stored.
package struct Object: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case commit, tree, blob, tag
  }

  package let kind: Kind
  package let bytes: [UInt8]

  package init(_ kind: Kind, _ bytes: [UInt8]) {
    self.kind = kind
    self.bytes = bytes
  }
}
