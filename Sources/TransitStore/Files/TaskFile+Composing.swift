import TransitModel

extension TaskFile {
  /// The bytes of a new file with these values. They are read back to be sure of them.
  package static func composing(_ values: Values, path: String) throws(TransitError) -> [UInt8] {
    let frontmatter = frontmatterText(of: values)
    var blank = Document([])
    blank.description = values.description
    let bytes = Array("---\n\(frontmatter)---\n".utf8) + blank.body
    try Document.checkLimits(fileBytes: bytes.count, frontmatterBytes: frontmatter.utf8.count, path: path)

    let readBack = bytes.withUnsafeBytes(CanonicalParser.values) ?? TaskFile(bytes: bytes, path: path).values
    guard readBack == values else { throw Document.unsafeEdit(of: path) }
    return bytes
  }

  private static func frontmatterText(of values: Values) -> String {
    var text = ""
    for key in Values.scalarKeys {
      guard let scalar = values.scalar(for: key) else { continue }
      text += "\(key): \(scalar.rendered())\n"
    }
    for field in Field.afterDates {
      guard let entries = values.fields[field.key]?.entries else { continue }
      text += "\(field.key):\n"
      for entry in Frontmatter.rendered(entries, inFlow: false) { text += "  \(entry)\n" }
    }
    return text
  }
}
