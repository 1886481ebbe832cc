/// How a conflict under `.transit/` was settled.
package struct Resolution: Sendable {
  package enum Kind: String, Sendable {
    /// By last write wins.
    case merged
    /// They were two tasks, and one has moved to `otherPath`.
    case keptBoth
    /// One side had moved the task to `otherPath`, where it now is.
    case followedMove
    /// One side had deleted the file.
    case keptEdit
    /// The user had already settled it in the work tree.
    case keptYours
    /// Neither side has the file.
    case removed
  }

  package let path: String
  package let kind: Kind
  package var otherPath: String?
}
