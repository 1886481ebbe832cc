import Terminal
import TransitKit
import TransitPresentation

/// A message above the bottom line. A confirmation goes by itself; the others wait for a key.
struct Notice: Sendable {
  enum Kind {
    case confirmation, warning, failure
  }

  let kind: Kind
  let lines: [Line]

  init(_ kind: Kind, _ lines: [Line]) {
    self.kind = kind
    self.lines = lines
  }

  init(_ error: TransitError) { self.init(.failure, [Line(error.cause), Line(error.fix, .dim)]) }

  /// This notice with a later one below it. Lines that both have are shown once.
  func followed(by later: Notice) -> Notice {
    let ownLines = lines.filter { !later.lines.contains($0) }
    return Notice(later.kind == .failure ? .failure : kind, ownLines + later.lines)
  }
}
