import Platform
import TransitModel
import UnicodeText

/// Every task file at one moment, in no order. A file's values are put together only when they are asked for.
package final class TaskScan: Sendable {
  let files: FolderScan

  init(_ files: FolderScan) { self.files = files }

  /// The places of the files, apart from `others`.
  package var indices: Range<Int> { files.items.indices }

  /// Files that the cache cannot hold, such as those that are too large or cannot be opened.
  package var others: [RawFile] { files.others }

  /// Links that were not followed, and the like.
  package var skipped: [Problem] { files.skipped }

  /// Nil if the file is faulty or incomplete.
  package func outline(at index: Int) -> TaskOutline? { files.items[index].facts.outline }

  package func path(at index: Int) -> String { files.items[index].pathString }

  package func index(ofPath path: String) -> Int? {
    Array(path.utf8).withUnsafeBytes { path in files.items.firstIndex { $0.path.isSame(as: path) } }
  }

  /// The file's bytes, without parsing them. Nil if they cannot be read.
  package func bytes(at index: Int) -> [UInt8]? {
    let item = files.items[index]
    return item.isIntact ? Array(item.text) : files.rawFile(of: item).bytes
  }

  package func rawFile(at index: Int) -> RawFile { files.rawFile(of: files.items[index]) }

  /// The values of a file, without parsing it. Nil if it has no outline, or its copy in the cache is damaged.
  package func values(at index: Int, zone: Zone) -> TaskFile.Values? {
    let item = files.items[index]
    guard let outline = item.facts.outline, item.isIntact else { return nil }
    return try? TaskRecord.values(of: item, outline: outline, zone: zone)
  }

  /// What a file that has an outline says about other tasks.
  package func links(at index: Int) -> StatedLinks? {
    let item = files.items[index]
    guard item.facts.outline?.hasLinks == true else { return nil }
    if item.isIntact, let links = try? TaskRecord.links(of: item) { return links }
    return StatedLinks(in: parsedFile(at: index).values.fields)
  }

  /// The notices of a file that has an outline.
  package func notices(at index: Int) -> [Problem] {
    let item = files.items[index]
    guard item.facts.outline?.hasNotices == true else { return [] }
    if item.isIntact, let notices = try? TaskRecord.notices(of: item) { return notices }
    return parsedFile(at: index).notices
  }

  /// The file as the parser reads it, with dates that name no zone in UTC.
  package func parsedFile(at index: Int) -> TaskFile {
    let raw = rawFile(at: index)
    return TaskFile(raw.document, path: raw.path, zone: .utc)
  }

  /// False only if the task's own texts cannot have all of these words.
  ///
  /// - Parameter cores: The `core` of each word.
  package func mayContain(_ cores: [SearchText], at index: Int) -> Bool {
    let item = files.items[index]
    guard item.isIntact, !TaskRecord.mayHaveEscapes(item), let text = SearchText(ascii: item.text) else { return true }
    return cores.allSatisfy(text.contains)
  }
}
