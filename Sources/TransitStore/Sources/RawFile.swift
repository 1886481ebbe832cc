import TransitModel

/// A file as it was read, whatever it is meant to hold.
package struct RawFile: Sendable {
  package let path: String
  /// Nil if the file could not be read. `document` then says why.
  package let bytes: [UInt8]?
  package let document: Document
  package let modified: Timestamp

  package init(path: String, bytes: [UInt8], modified: Timestamp) {
    self.path = path
    self.bytes = bytes
    self.modified = modified
    document = Document(bytes)
  }

  init(tooLarge path: String, modified: Timestamp) {
    self.path = path
    self.modified = modified
    bytes = nil
    document = .tooLarge
  }

  init(unreadable path: String, _ cause: String, fix: String) {
    self.path = path
    bytes = nil
    document = Document(unreadable: cause, fix: fix)
    modified = Timestamp(seconds: 0)
  }
}

extension Problem {
  /// The problem of a symbolic link under `.transit/`.
  package static func symbolicLink(at path: String) -> Problem {
    Problem(
      path: path, cause: "This is a symbolic link, and Transit follows none.",
      fix: "Put the real file or folder here, or share a tracker with `transit link`.")
  }
}
