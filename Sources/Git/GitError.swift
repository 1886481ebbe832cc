/// Something that git or libgit2 would not do, with its own words for why.
package struct GitError: Error, CustomStringConvertible {
  package let operation: String
  package let message: String

  package init(operation: String, message: String) {
    self.operation = operation
    self.message = message
  }

  package var description: String { "\(operation) failed: \(message)" }
}
