import Platform
import TransitModel
import UnicodeText

/// Every file of one kind at one moment, in no order, with what has been decoded from each.
struct FolderScan: Sendable {
  /// The memory that `items` point into.
  var segments: [CacheSegment] = []
  var items: [CacheSegment.Item] = []
  /// Files that the cache cannot hold, such as those that are too large or cannot be opened.
  var others: [RawFile] = []
  /// Links that were not followed, and the like.
  var skipped: [Problem] = []
  /// Reads a file afresh, because the cache's copy of it has proved damaged.
  var reread: @Sendable (String) -> RawFile = { RawFile(unreadable: $0, "Its copy is damaged.", fix: "Try again.") }

  mutating func add(_ segment: CacheSegment) {
    segments.append(segment)
    items += segment.items
  }

  func rawFile(of item: CacheSegment.Item) -> RawFile {
    guard item.isIntact else { return reread(item.pathString) }
    return RawFile(path: item.pathString, bytes: Array(item.text), modified: item.facts.modified)
  }

  /// The files as comments. Only those with a problem are parsed.
  func comments(_ selection: CommentSelection, zone: Zone) -> [CommentFile] {
    let isWanted = items.parallelMap { item in !item.isIntact || item.record.isEmpty || selection.mayInclude(item.text)
    }
    let decoded = zip(items, isWanted).filter(\.1).map(\.0).parallelMap { item in
      if item.isIntact, let comment = try? CommentRecord.comment(of: item, zone: zone) {
        return CommentFile(sound: comment, path: item.pathString)
      }
      return CommentFile(rawFile(of: item).document, path: item.pathString, zone: zone)
    }
    return decoded + others.map { CommentFile($0.document, path: $0.path, zone: zone) }
  }
}

extension CommentSelection {
  /// Goes by a sound file's bytes. A comment's text is in those as it is, unless the file is not ASCII.
  fileprivate func mayInclude(_ file: UnsafeRawBufferPointer) -> Bool {
    switch self {
    case .all: true
    case .onlyFaulty: false
    case .withAny(let cores): SearchText(ascii: file).map { cores.contains(where: $0.contains) } ?? true
    }
  }
}
