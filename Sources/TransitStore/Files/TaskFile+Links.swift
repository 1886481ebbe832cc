import TransitModel

extension TaskFile {
  /// The file with its references to other tasks spelled as Transit would write them now.
  ///
  /// That is a courtesy to the reader, so a file that cannot take it stays as it is.
  ///
  /// - Parameters:
  ///   - task: The task as the tracker reads it, which knows what each reference leads to.
  ///   - onlyWithoutID: Leaves alone those that have an id, although their number may be missing or out of date.
  package func respellingLinks(of task: TransitTask, onlyWithoutID: Bool = false) -> TaskFile {
    var new = values
    for field in Field.all where field.holdsLinks {
      guard let stated = values.fields[field.key] else { continue }
      let links = task.links(in: field).filter { !onlyWithoutID || TaskReference($0.text)?.idStart == nil }
      let spellings = Dictionary(links.map { ($0.text, $0.spelling) }) { first, _ in first }
      var seen: Set<String> = []
      let texts = stated.texts.map { spellings[$0] ?? $0 }.filter { seen.insert($0).inserted }
      new.fields[field.key] = field.kind == .link ? .text(texts[0]) : .set(texts)
    }
    guard new != values else { return self }
    return (try? with(new)) ?? self
  }
}
