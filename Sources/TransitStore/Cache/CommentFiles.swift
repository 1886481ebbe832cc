import Platform

/// Every comment file at one moment. Each is copied out of the cache only when it is asked for.
package struct CommentFiles: Sendable {
  /// Its items are in the order of their paths.
  private let scan: FolderScan

  /// - Parameter isWanted: Is given each path.
  package init(in store: Store, where isWanted: @Sendable (String) -> Bool) throws {
    var scan = try FolderCache(kind: .comment, store: store).scan()
    scan.items = scan.items.filter { isWanted($0.pathString) }
    scan.items.sort { $0.path.lexicographicallyPrecedes($1.path) }
    scan.others = scan.others.filter { isWanted($0.path) }.sorted { FilePath($0.path) < FilePath($1.path) }
    self.scan = scan
  }

  /// The places of the files that could be read.
  package var indices: Range<Int> { 0..<scan.items.count + readableOthers.count }

  package var unreadablePaths: [String] { scan.others.filter { $0.bytes == nil }.map(\.path) }

  package func file(at index: Int) -> RawFile {
    guard index < scan.items.count else { return readableOthers[index - scan.items.count] }
    return withExtendedLifetime(scan) { scan.rawFile(of: scan.items[index]) }
  }

  private var readableOthers: [RawFile] { scan.others.filter { $0.bytes != nil } }
}
