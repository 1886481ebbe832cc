/// Something in a file that Transit cannot understand and will not guess at.
public struct Problem: Hashable, Sendable, CustomStringConvertible {
  /// The file, from the root of its repository.
  public let path: String
  /// The line, counted from 1.
  public let line: Int
  public let cause: String
  public let fix: String
  /// The key at fault, if the problem is confined to one.
  package let field: FieldKey?
  /// The cause without any line that it cites. It tells that a problem is the same one after lines have shifted.
  package var gist: String

  package init(path: String, line: Int = 1, field: FieldKey? = nil, cause: String, fix: String) {
    self.path = path
    self.line = line
    self.field = field
    self.cause = cause
    gist = cause
    self.fix = fix
  }

  public var description: String { "\(path):\(line): \(cause) \(fix)" }
}

extension TransitError {
  /// The refusal to write to a file that has `problem`.
  package init(_ problem: Problem) {
    self.init(.invalidFile, "\(problem.path):\(problem.line): \(problem.cause)", fix: problem.fix)
  }
}
