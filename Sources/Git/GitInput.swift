/// The forms in which git takes lists.
enum GitInput {
  /// Standard input for a command run with `-z`.
  static func fields(_ items: [String]) -> [UInt8] { items.flatMap { $0.utf8 + [.nul] } }

  /// Standard input with one item on each line.
  static func lines(_ items: some Sequence<some CustomStringConvertible>) -> [UInt8] {
    items.flatMap { "\($0.description)\n".utf8 }
  }

  /// Pathspecs that mean exactly these paths.
  static func literal(_ paths: [String]) -> [String] { paths.map { ":(literal)" + $0 } }

  /// One field for `update-index --index-info`.
  static func indexInfo(mode: String, id: ObjectID, path: String) -> String { "\(mode) \(id)\t\(path)" }
}
