/// The sizes past which a file or a request is refused.
package enum Limits {
  package static let fileBytes = 4 << 20
  package static let frontmatterBytes = 64 << 10
  package static let requestBytes = 8 << 20
  package static let importBytes = 512 << 20
  package static let nesting = 64
  package static let nameCharacters = 1000
}
