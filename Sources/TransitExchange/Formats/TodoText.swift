import Platform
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
    if isInDoubt(source) {
      translation.warnings.append(
        "This does not look like a todo.txt, since few lines have a priority, a date, a +project or a @context. Each line was taken as a task."
      )
    }
    return translation
  }

  /// Refuses a text whose lines are not likely to be tasks: many of them are long, indented or without a word.
  static func refuseProse(_ source: ImportSource) throws(TransitError) {
    let lines = sample(of: source)
    let proseCount = lines.count { $0.count > 70 || $0.first?.isWhitespace == true || !$0.contains(where: \.isLetter) }
    guard isInDoubt(source), proseCount * 3 > lines.count else { return }
    throw .refusal(
      at: source.name, "This reads as running text, and not as a todo.txt, which has one task on each line.",
      fix: "To make a task of every line all the same, add --from todotxt.")
  }

  private static func isInDoubt(_ source: ImportSource) -> Bool {
    let isNamedSo = ["todo", "done"].contains { source.path?.stem.lowercased().contains($0) == true }
    return source.suffix == "txt" && !isNamedSo && !isLikely(source)
  }

  /// Whether at least half of the first lines use the format's syntax. Any text at all is valid todo.txt.
  static func isLikely(_ source: ImportSource) -> Bool {
    let lines = sample(of: source)
    let matching = lines.count(where: usesSyntax)
    return matching > 0 && matching * 2 >= lines.count
  }

  private static func sample(of source: ImportSource) -> ArraySlice<Substring> {
    let start = String(decoding: source.bytes.prefix(sampleBytes), as: UTF8.self).withShortMarkRuns
    return start.split(separator: "\n").filter { !$0.isBlank }.prefix(sampleLines)
  }

  private static let priorities: [String: Priority] = ["A": .urgent, "B": .high, "C": .medium]
  private static let sampleBytes = 1 << 20
  private static let sampleLines = 50

  private static func usesSyntax(_ line: Substring) -> Bool {
    let words = line.split(whereSeparator: \.isWhitespace)
    guard let first = words.first else { return false }
    if first == "x" || isPriority(first) || isDate(first) { return true }
    return words.contains { isProjectOrContext($0) || pair(in: $0)?.key == "due" }
  }

  /// What may stand before a task's text: `x`, a priority, the day it was finished and the day it was created.
  private struct Opening {
    let isDone: Bool
    /// The letter alone.
    let priority: String?
    let completed: String?
    let created: String?

    init(takingFrom words: inout ArraySlice<Substring>) {
      func take(if matches: (Substring) -> Bool) -> String? {
        guard let first = words.first, matches(first) else { return nil }
        return String(words.removeFirst())
      }
      let isDone = take { $0 == "x" } != nil
      // A finished task's priority is found on either side of its completion date.
      let earlyPriority = take(if: TodoText.isPriority)
      let completed = isDone ? take(if: TodoText.isDate) : nil
      let priority = earlyPriority ?? take(if: TodoText.isPriority)
      let created = take(if: TodoText.isDate)
      self.isDone = isDone
      self.priority = priority.map { String($0.dropFirst().dropLast()) }
      self.completed = completed
      self.created = created
    }
  }

  private static func record(of line: ArraySlice<Substring>, at place: String, zone: Zone) -> SourceRecord {
    var record = SourceRecord(place: place)
    var words = line
    let opening = Opening(takingFrom: &words)
    record.status = opening.isDone ? "x" : "open"
    record.statusMeaning = opening.isDone ? .done : .idea
    record.closed = record.readTime("completed", opening.completed, in: zone)
    record.created = record.readTime("created", opening.created, in: zone)

    let text = readPairs(among: words, into: &record, zone: zone)
    record.keep("priority", opening.priority)
    if let letter = opening.priority ?? record.metadata.kept("priority").first {
      if isPriority("(\(letter))") {
        record.setPriority(priorities[letter] ?? .low)
      } else {
        record.readPriority(letter)
      }
    }
    readProjectAndTags(among: text, into: &record)
    // A project or a context inside the sentence is also a word of it.
    let sentence = text.droppingAtBothEnds(while: isProjectOrContext)
    record.name = (sentence.isEmpty ? words : sentence).joined(separator: " ")

    // Finishing a task or changing its priority does not make it another. A recurring one differs only in its due date.
    let due = words.first { $0.hasPrefix("due:") } ?? ""
    record.identify(byText: [record.name, record.project ?? "", opening.created ?? "", String(due)])
    return record
  }

  /// Stores each `key:value` in the record, and returns the other words.
  private static func readPairs(among words: ArraySlice<Substring>, into record: inout SourceRecord, zone: Zone)
    -> [Substring]
  {
    var others: [Substring] = []
    for word in words {
      guard let (key, value) = pair(in: word) else {
        others.append(word)
        continue
      }
      if key == "due", record.due == nil {
        record.readDue(value, in: zone)
      } else {
        record.keep(key == "pri" ? "priority" : key, value)
      }
    }
    return others
  }

  /// Makes the first `+project` the record's project. Any other, and each `@context`, becomes a tag.
  private static func readProjectAndTags(among words: [Substring], into record: inout SourceRecord) {
    let names = words.filter(isProjectOrContext)
    let project = names.first { $0.first == "+" }
    record.project = project.map { String($0.dropFirst()) }
    record.tags = names.filter { $0 != project }.map { String($0.dropFirst()) }
  }

  /// Whether a word is one of `(A)` to `(Z)`.
  private static func isPriority(_ word: Substring) -> Bool {
    let bytes = Array(word.utf8.prefix(4))
    guard bytes.count == 3, word.first == "(", word.last == ")" else { return false }
    return (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(bytes[1])
  }

  /// Whether a word has the shape of a date. That way 31 February is reported, and is not taken for a word.
  private static func isDate(_ word: Substring) -> Bool {
    let parts = word.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" }
    return parts.count == 3 && parts[0].count == 4 && parts.allSatisfy { $0.count <= 4 && UInt($0) != nil }
  }

  private static func isProjectOrContext(_ word: Substring) -> Bool {
    (word.first == "+" || word.first == "@") && word.dropFirst().contains(where: \.isLetter)
  }

  /// Reads `key:value`, but not a time, an address or a path.
  private static func pair(in word: Substring) -> (key: String, value: String)? {
    let parts = word.split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count == 2 else { return nil }
    let key = parts[0]
    let value = parts[1]
    guard key.first?.isLetter == true, key.allSatisfy(isInKey) else { return nil }
    guard let first = value.first, first != "/", first != "\\" else { return nil }
    return (String(key), String(value))
  }

  private static func isInKey(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || "-_".contains(character)
  }
}
