import Git
import Platform
import TransitStore

/// Short cuts for a commit of very many files, such as an import's. Reading each of them back from git would take seconds.
struct LargeCommit {
  let repository: Repository
  let store: Store

  /// Below this, the further calls to git cost more than they save.
  private static let fewestFiles = 100

  /// The index's version of each path.
  func stagedDocuments(at paths: [String]) throws -> [Document?] {
    var known: [String: Document] = [:]
    if paths.count >= Self.fewestFiles { known = try documentsInWorkTree(at: paths, sameAsIn: nil) }
    let others = paths.filter { known[$0] == nil }
    for (path, bytes) in zip(others, try repository.files(others, at: ":0")) { known[path] = bytes.map(Document.init) }
    return paths.map { known[$0] }
  }

  /// Those of the changed paths that the commit adds exactly as Transit wrote them. They have nothing to be stamped.
  func additionsAsWritten(among changed: Set<String>, in commit: NewCommit, journal: WorkTreeJournal) throws -> Set<
    String
  > {
    guard changed.count >= Self.fewestFiles else { return [] }
    var added = changed
    for revision in commit.predecessors.compactMap({ ObjectID($0) }) {
      added.subtract(try repository.files(under: Layout.root, at: revision).map(\.path))
    }
    let written = try journal.lastVersionsByPath(countingNumbering: false)
    let documents = try documentsInWorkTree(at: added.filter { written[$0] != nil }, sameAsIn: commit.entry.id)
    return Set(documents.filter { path, document in written[path] == document.bytes[...] }.keys)
  }

  /// - Parameter commit: Nil stands for the index.
  private func documentsInWorkTree(at paths: some Collection<String>, sameAsIn commit: ObjectID?) throws -> [String:
    Document]
  {
    let files = try Array(paths).parallelMap { [store] in try store.read($0) }.compactMap(\.self)
    // git is asked afterwards, so it also names a file that has changed meanwhile.
    let differing = try repository.pathsThatMayDiffer(inWorkTreeFrom: commit, under: Layout.root)
    let same = files.filter { $0.document.isWritable && !differing.contains($0.path) }
    return Dictionary(same.map { ($0.path, $0.document) }) { first, _ in first }
  }
}
