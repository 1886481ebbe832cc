import TransitKit
import UnicodeText

/// todo.txt: one task a line.
enum TodoText {
  static func translate(_ source: ImportSource, zone: Zone) throws(TransitError) -> Translation {
    var translation = Translation(of: source)
    try source.forEachLine { line, number throws(TransitError) in
      let words = line.split(whereSeparator: \.isWhitespace)
      guard let first = words.first else { return }
      // The format has no comments, but several of its programs do. `#12 is broken` is a task.
      if first.allSatisfy({ $0 == "#" }) {
        translation.passedOver["comment line", default: 0] += 1
      } else {
        try translation.add(record(of: words[...], at: source.place(line: number), zone: zone))
      }
    }
    return translation
  }

  /// Whether enough lines have the format's marks. Any text at all is valid todo.txt.
  static func isLikely(_ source: ImportSource) -> Bool {
    let start = String(decoding: source.bytes.prefix(1 << 20), as: UTF8.self).withShortMarkRuns
    let lines = start.split(separator: "\n").filter { !$0.isBlank }.prefix(50)
    let sample = lines.map { $0.split(whereSeparator: \.isWhitespace) }.map { words in
      words[0] == "x" || priority(words[0]) != nil || isDate(words[0])
        || words.contains { isMark($0) || pair(in: $0)?.key == "due" }
    }
    return sample.contains(true) && sample.count { $0 } * 2 >= sample.count
  }

  private static func record(of line: ArraySlice<Substring>, at place: String, zone: Zone) -> SourceRecord {
    var (record, words) = (SourceRecord(place: place), line)
    func take(if matches: (Substring) -> Bool) -> String? {
      words.first.map(matches) == true ? words.popFirst().map(String.init) : nil
    }
    let isDone = take { $0 == "x" } != nil
    (record.status, record.statusMeaning) = isDone ? ("x", .done) : ("open", .idea)
    // A finished task's priority is found on either side of its completion date.
    var rank = take { priority($0) != nil }
    if isDone { record.closed = record.time("completed", take(if: isDate), in: zone) }
    rank = rank ?? take { priority($0) != nil }
    let created = take(if: isDate)
    record.created = record.time("created", created, in: zone)

    var text: [Substring] = []
    for word in words {
      guard let (key, value) = pair(in: word) else {
        text.append(word)
        continue
      }
      if key == "due", record.due == nil {
        record.readDue(value, in: zone)
      } else {
        record.keep(key == "pri" ? "priority" : key, value)
      }
    }
    record.keep("priority", rank.flatMap { priority($0[...]) })
    let marks = text.filter(isMark)
    record.project = marks.first { $0.first == "+" }.map { String($0.dropFirst()) }
    let projectMark = "+" + (record.project ?? "")
    record.tags = marks.filter { $0 != projectMark }.map { String($0.dropFirst()) }
    // A mark inside the sentence is also a word of it.
    let sentence = Array(text.drop(while: isMark).reversed().drop(while: isMark).reversed())
    record.name = (sentence.isEmpty ? Array(words) : sentence).joined(separator: " ")
    // Finishing a task or changing its priority does not make it another. A recurring one differs only in its due date.
    record.identify(byText: [
      record.name, record.project ?? "", created ?? "", words.first { $0.hasPrefix("due:") }.map(String.init) ?? "",
    ])
    return record
  }

  private static func priority(_ word: Substring) -> String? {
    let bytes = Array(word.utf8.prefix(4))
    return bytes.count == 3 && word.first == "(" && word.last == ")" && (0x41...0x5A).contains(bytes[1])
      ? String(word.dropFirst().dropLast()) : nil
  }

  /// By its shape, so that 31 February is reported and not taken for a word.
  private static func isDate(_ word: Substring) -> Bool {
    let parts = word.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" }
    return parts.count == 3 && parts[0].count == 4 && parts.allSatisfy { $0.count <= 4 && UInt($0) != nil }
  }

  private static func isMark(_ word: Substring) -> Bool {
    (word.first == "+" || word.first == "@") && word.dropFirst().contains(where: \.isLetter)
  }

  /// `key:value`, but not a time, an address or a path.
  private static func pair(in word: Substring) -> (key: String, value: String)? {
    let parts = word.split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count == 2, parts[0].first?.isLetter == true,
      parts[0].allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }),
      let first = parts[1].first, first != "/", first != "\\"
    else { return nil }
    return (String(parts[0]), String(parts[1]))
  }
}
