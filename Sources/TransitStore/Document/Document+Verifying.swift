import TransitModel

extension Document {
  /// This edited document as it will be read from disk, provided that it is within the limits and that every key
  /// outside `fields` has the bytes that it has in `original`.
  func verified(against original: Document, changing fields: Set<FieldKey>, path: String) throws(TransitError)
    -> Document
  {
    let bytes = bytes
    try Self.checkLimits(fileBytes: bytes.count, frontmatterBytes: frontmatter.source.count, path: path)
    // A value that runs over lines which could not be read may have swallowed other keys.
    if let field = fields.subtracting([.tags, .metadata]).first(where: original.hasUnreadLines),
      let problem = FieldReader(original, path: path).problems(reading: field).first(where: { $0.field == field })
    {
      throw TransitError(problem)
    }
    let result = Document(bytes)
    guard result.isWritable, result.parts(outside: fields) == original.parts(outside: fields) else {
      throw Self.unsafeEdit(of: path)
    }
    return result
  }

  package static func checkLimits(fileBytes: Int, frontmatterBytes: Int, path: String) throws(TransitError) {
    guard fileBytes <= Limits.fileBytes else {
      throw TransitError(.invalidInput, "\(path) would be larger than 4 MiB.", fix: "Shorten the description.")
    }
    guard frontmatterBytes <= Limits.frontmatterBytes else {
      throw TransitError(
        .invalidInput, "The frontmatter of \(path) would be larger than 64 KiB.",
        fix: "Put long text in the description instead.")
    }
  }

  static func unsafeEdit(of path: String) -> TransitError {
    TransitError(
      .invalidFile, "\(path) cannot take this change without other lines changing their meaning.",
      fix: "Nothing was written. Make the change by hand, or write its frontmatter as plain `key: value` lines.")
  }

  private func hasUnreadLines(under field: FieldKey) -> Bool {
    frontmatter.pairs(for: field).contains { $0.value.isBlockCollection }
      || frontmatter.faults(for: field).contains { frontmatter.source.lines(in: $0.range).count > 1 }
  }

  private func parts(outside fields: Set<FieldKey>) -> [[UInt8]] {
    let pairs = frontmatter.entries.filter {
      if case .field(let field) = $0.key { !fields.contains(field) } else { true }
    }
    let faults = frontmatter.faults.filter { $0.key.flatMap(FieldKey.init(typed:)).map(fields.contains) != true }
    return pairs.map(\.bytes) + faults.map { Array(frontmatter.source[$0.range]) }
  }
}
