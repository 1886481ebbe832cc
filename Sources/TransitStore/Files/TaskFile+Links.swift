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
    var links = Field.all.flatMap(task.links)
    if onlyWithoutID { links.removeAll { TaskReference($0.text)?.idStart != nil } }
    let spellings = Dictionary(links.map { ($0.text, $0.spelling) }) { first, _ in first }
    var new = values
    new.fields.respellLinks { spellings[$0] }
    guard new != values else { return self }
    return (try? with(new)) ?? self
  }
}
