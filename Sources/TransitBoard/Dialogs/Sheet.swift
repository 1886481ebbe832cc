import TransitKit

/// A dialog to read or to choose from. Its contents come from the board's state, so they are always current.
struct Sheet: Sendable {
  enum Kind: Equatable, Sendable {
    case detail(UniqueID)
    case version(OtherVersion)
    case offerToTake, filter, settings, older, help, noProject
  }

  let kind: Kind
  /// The row that Enter acts on, if there is one.
  var cursor: Int?
  /// The first row in view.
  var firstRow = 0

  init(_ kind: Kind) { self.kind = kind }
}
