import TransitModel
import UnicodeText

/// Which comments are wanted. Those with a problem always are.
package enum CommentSelection: Sendable {
  case all
  case onlyFaulty
  /// Those that have any of some words, each given by its `core`.
  case withAny(of: [SearchText])
}

/// Somewhere to read a tracker's files from: a work tree, or a tree in git.
package protocol TaskSource: Sendable {
  func scanTasks() throws -> TaskScan

  func config() throws -> TrackerConfig

  /// Every file of a kind in a folder and below it, by path, and a problem for each thing there that was not read.
  func files(of kind: Layout.Kind, in folder: String) throws -> (files: [RawFile], skipped: [Problem])

  /// The comments that `selection` asks for, in no order. There may be others among them.
  ///
  /// - Parameter zone: The zone of dates that name none.
  func comments(_ selection: CommentSelection, zone: Zone) throws -> (files: [CommentFile], skipped: [Problem])
}

extension TaskSource {
  package func files(of kind: Layout.Kind) throws -> (files: [RawFile], skipped: [Problem]) {
    try files(of: kind, in: kind.folder)
  }

  /// The comments in a folder and below it, each parsed from its file.
  package func comments(in folder: String, zone: Zone) throws -> (files: [CommentFile], skipped: [Problem]) {
    let found = try files(of: .comment, in: folder)
    return (found.files.map { CommentFile($0.document, path: $0.path, zone: zone) }, found.skipped)
  }
}

extension Store: TaskSource {
  package func scanTasks() throws -> TaskScan { TaskScan(try FolderCache(kind: .task, store: self).scan()) }

  /// An earlier scan with one file read again.
  package func scanTasks(since earlier: TaskScan, rereading path: String) throws -> TaskScan {
    TaskScan(try FolderCache(kind: .task, store: self).scan(since: earlier, rereading: path))
  }

  package func comments(_ selection: CommentSelection, zone: Zone) throws -> (files: [CommentFile], skipped: [Problem])
  {
    let scan = try FolderCache(kind: .comment, store: self).scan()
    return withExtendedLifetime(scan) { (scan.comments(selection, zone: zone), scan.skipped) }
  }
}
