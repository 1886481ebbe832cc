extension [Problem] {
  /// The few that a command mentions in passing. `transit doctor` lists them all.
  package var firstFew: ArraySlice<Problem> { prefix(10) }
}

extension Context {
  /// Warns of the first few problems.
  package func warn(of problems: [Problem]) {
    for problem in problems.firstFew { warn(problem.description) }
  }
}
