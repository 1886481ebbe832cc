import TransitModel

extension Document {
  /// This edited document as it will be read from disk.
  ///
  /// Throws unless it is within the limits, and every key outside `keys` has the bytes that it has in `original`.
  func verified(against original: Document, changing keys: Set<FieldKey>, path: String) throws(TransitError) -> Document
  {
    let bytes = bytes
    try Self.checkLimits(fileBytes: bytes.count, frontmatterBytes: frontmatter.source.count, path: path)
    // A single value that runs over lines which could not be read may have swallowed other keys.
    for key in keys where Field.withKey(key)?.isCollection != true && original.hasUnreadLines(under: key) {
      let problems = FieldReader(original, path: path).problems(reading: key)
      if let problem = problems.first(where: { $0.field == key }) { throw TransitError(problem) }
    }
    let result = Document(bytes)
    guard result.isWritable, result.parts(outside: keys) == original.parts(outside: keys) else {
      throw Self.unsafeEdit(of: path)
    }
    return result
  }

  /// The document dated as a write made at `now`, and verified.
  func touched(at now: Timestamp, path: String) throws(TransitError) -> Document {
    var edited = self
    edited.touch(at: now)
    return try edited.verified(against: self, changing: [.modificationDate], path: path)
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

  private func hasUnreadLines(under key: FieldKey) -> Bool {
    frontmatter.pairs(for: key).contains { $0.value.isBlockCollection }
      || frontmatter.faults(for: key).contains { frontmatter.source.lines(in: $0.range).count > 1 }
  }

  /// The bytes of each pair, readable or not, that is under none of these keys.
  private func parts(outside keys: Set<FieldKey>) -> [[UInt8]] {
    func isOutside(_ key: FieldKey?) -> Bool { key.map(keys.contains) != true }
    let pairs = frontmatter.entries.filter { isOutside($0.key.known) }
    let faults = frontmatter.faults.filter { isOutside($0.key.flatMap(FieldKey.init(typed:))) }
    return pairs.map(\.bytes) + faults.map { Array(frontmatter.source[$0.range]) }
  }
}
