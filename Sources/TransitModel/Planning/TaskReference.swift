import UnicodeText

/// One task as another's file names it: `T-39 (3f9a1c2e)`, a whole UUID, or just `T-39`.
///
/// Where it has an id, that decides which task is meant, so a change of number misleads nothing.
package struct TaskReference: Hashable, Sendable, CustomStringConvertible {
  package let number: Int?
  /// The first 8 characters of the id.
  package let idStart: UInt32?
  /// The whole id, if that was given.
  package let id: UniqueID?

  package init(number: Int?, idStart: UInt32?, id: UniqueID?) {
    self.number = number
    self.idStart = idStart
    self.id = id
  }

  /// The reference that Transit writes for a task.
  package init(to id: UniqueID, number: Int?) {
    self.init(number: number, idStart: id.firstWord, id: number == nil ? id : nil)
  }

  /// Nil if the text is no reference.
  package init?(_ text: String) {
    let text = text.trimmed
    if let number = TaskNumber.parse(text) {
      self.init(number: number, idStart: nil, id: nil)
    } else if let id = UniqueID(text) {
      self.init(to: id, number: nil)
    } else if let idStart = Self.idStart(in: text[...]) {
      self.init(number: nil, idStart: idStart, id: nil)
    } else {
      guard let bracket = text.utf8.firstIndex(of: UInt8(ascii: "(")), text.hasSuffix(")") else { return nil }
      let inBrackets = text[bracket...].dropFirst().dropLast()
      guard let number = TaskNumber.parse(text[..<bracket].trimmed), let idStart = Self.idStart(in: inBrackets) else {
        return nil
      }
      self.init(number: number, idStart: idStart, id: nil)
    }
  }

  /// Reads a reference in a file, or says why the text is none.
  package init(stated text: String) throws(TransitError) {
    guard let reference = TaskReference(text) else {
      throw TransitError(.invalidInput, "\(text.quoted) does not name a task.", fix: "Write it like T-42.")
    }
    self = reference
  }

  package var description: String {
    if let id { return id.description }
    guard number != nil, let shortID else { return label }
    return "\(label) (\(shortID))"
  }

  /// What a sentence calls the task.
  package var label: String { number.map(TaskNumber.label) ?? shortID ?? "" }

  /// Whether two references can be taken to mean one task.
  package func isSame(as other: TaskReference) -> Bool {
    if let id, let otherID = other.id { return id == otherID }
    if let idStart, let otherStart = other.idStart { return idStart == otherStart }
    return number != nil && number == other.number
  }

  package var shortID: String? { idStart.map { Int($0).padded(to: 8, radix: 16) } }

  private static func idStart(in text: Substring) -> UInt32? {
    guard text.utf8.count == 8, UniqueID.isPrefix(text) else { return nil }
    return UInt32(text, radix: 16)
  }
}

/// The items of a list of references, which can be asked for one in any spelling.
package struct ReferenceList {
  private let items: [(text: String, reference: TaskReference?)]

  package init(_ texts: [String]) { items = texts.map { ($0, TaskReference($0)) } }

  /// The first item that means the same task. A text that is no reference matches only itself.
  package func spelling(of text: String) -> String? {
    if items.contains(where: { $0.text == text }) { return text }
    guard let wanted = TaskReference(text) else { return nil }
    return items.first { $0.reference?.isSame(as: wanted) == true }?.text
  }

  package func contains(_ text: String) -> Bool { spelling(of: text) != nil }
}

extension FieldValues {
  /// Puts other texts in place of the references to tasks. One for which `spelling` gives nil stays.
  package mutating func respellLinks(_ spelling: (String) -> String?) {
    for field in Field.all where field.holdsLinks {
      guard let stated = self[field.key] else { continue }
      var seen: Set<String> = []
      let texts = stated.texts.map { spelling($0) ?? $0 }.filter { seen.insert($0).inserted }
      self[field.key] = field.kind == .link ? .text(texts[0]) : .set(texts)
    }
  }
}
