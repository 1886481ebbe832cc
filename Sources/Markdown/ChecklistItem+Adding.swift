extension ChecklistItem {
  /// The document with one more item: after its checklist if it has one, else at its end. Nil if the item would not
  /// be one there, as inside a code fence that is never closed.
  package static func adding(_ text: String, to bytes: [UInt8], lineEnd: [UInt8]) -> [UInt8]? {
    let items = all(in: bytes)
    let isSpace = { (byte: UInt8) in byte == 0x20 || byte == 0x09 || byte == 0x0A || byte == 0x0D }
    func inserting(_ prefix: [UInt8], before limit: Int) -> [UInt8] {
      // After the last line that has anything on it.
      let last = bytes[..<limit].lastIndex { !isSpace($0) }
      let point = last.map { bytes[$0...].firstIndex(of: 0x0A).map { $0 + 1 } ?? bytes.count } ?? bytes.count
      let gap = point == 0 || bytes[point - 1] == 0x0A ? [] : lineEnd
      let line: [UInt8] = gap + prefix + Array("[ ] \(text)".utf8) + lineEnd
      return Array(bytes[..<point]) + line + bytes[point...]
    }
    let indent = { (item: ChecklistItem) in item.markOffset - item.range.lowerBound }
    let sibling = items.last { indent($0) <= items.first.map(indent) ?? 0 }
    let candidates = [
      sibling.map { inserting(Array(bytes[$0.range.lowerBound..<$0.markOffset - 1]), before: $0.range.upperBound) },
      inserting((bytes.allSatisfy(isSpace) ? [] : lineEnd) + "- ".utf8, before: bytes.count),
    ]
    return candidates.compactMap(\.self).first { all(in: $0).count == items.count + 1 }
  }
}
