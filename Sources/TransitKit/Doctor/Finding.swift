/// Something that is wrong with the files or with this clone's set-up.
package struct Finding: Hashable, Sendable {
  /// The file at fault and the line in it, if it is a file's fault.
  package let path: String?
  package let line: Int?
  package let cause: String
  package let fix: String

  package init(_ problem: Problem) {
    path = problem.path
    line = problem.line
    cause = problem.cause
    fix = problem.fix
  }

  init(path: String? = nil, _ cause: String, fix: String = "Run `transit doctor --fix`.") {
    self.path = path
    self.cause = cause
    self.fix = fix
    line = nil
  }
}
