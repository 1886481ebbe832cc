import TransitKit

/// What an importer makes of its input.
struct Translation {
  private(set) var records: [SourceRecord] = []
  /// The board's or project's own name, for records that name none.
  var project: String?
  var projectDescription: String?
  /// Entries that are not tasks, such as pull requests, counted by what they are.
  var passedOver: [String: Int] = [:]
  /// What the user should know, such as that the export itself is incomplete.
  var warnings: [String] = []
  /// What became of each column of a spreadsheet.
  var columns: [Import.Column] = []
  /// Nil if the format has no parents and no blockers.
  var linkScheme: LinkScheme?
  /// The bytes that have been read.
  var inputSize: Int

  private let name: String
  private let memory: MemoryBudget
  private var textSize = 0
  private var memoryNeeded: Int

  init(of source: ImportSource) {
    inputSize = source.bytes.count
    name = source.name
    memory = source.memory
    memoryNeeded = source.bytes.count
  }

  /// Counts text that goes into a record, and refuses an import that would be out of all proportion to its input.
  mutating func countText(ofSize size: Int, at place: String) throws(TransitError) {
    textSize += size
    guard textSize <= allowedTextSize else {
      throw .refusal(
        at: place, "A long text that the input has once would be copied too many times.",
        fix: "Shorten the heading, column title, list name or label that the tasks share.")
    }
    try memory.require(memoryNeeded + size * MemoryBudget.Cost.writtenByte, for: name)
  }

  /// Adds a record, unless the import would then outgrow the memory or its input.
  mutating func add(_ record: SourceRecord) throws(TransitError) {
    let size = record.textSize
    try countText(ofSize: size, at: record.place)
    records.append(record)
    memoryNeeded += MemoryBudget.Cost.task + size * MemoryBudget.Cost.writtenByte
    memoryNeeded += (record.comments.count + record.commentsOfNewTask.count) * MemoryBudget.Cost.comment
    memoryNeeded += (record.tags.count + record.metadata.count) * MemoryBudget.Cost.value
    try memory.require(memoryNeeded, for: name)
  }

  /// The most text that the records may hold. It is far more than any real export of this size needs.
  private var allowedTextSize: Int {
    let copiesOfInput = 8
    let extraBytesPerRecord = 2048
    return copiesOfInput * inputSize + extraBytesPerRecord * records.count + Limits.fileBytes
  }
}

extension SourceRecord {
  /// The bytes of all the text that the record holds.
  fileprivate var textSize: Int {
    var size = 0
    for text in [identity, name, description, status, type, project] { size += text?.utf8.count ?? 0 }
    for tag in tags { size += tag.utf8.count }
    for (key, value) in metadata { size += key.utf8.count + value.utf8.count }
    for comment in comments { size += comment.text.utf8.count + (comment.author?.utf8.count ?? 0) }
    return size
  }
}
