import Git
import TransitStore
import UnicodeText

/// Finds the files that Transit wrote in this work tree, that are not there, and that no commit has.
///
/// `git clean` can take a whole tracker that was never committed, and the journal can give it back.
struct LostFiles {
  struct File {
    let path: String
    let subject: UniqueID
    /// Its last version.
    let bytes: [UInt8]
  }

  let repository: Repository
  let store: Store

  func all(in snapshot: Snapshot) throws -> [File] {
    let absent = try absentFiles(in: snapshot)
    guard !absent.isEmpty else { return [] }
    // A task that is on another branch or in a stash is not lost, even if it has another name there.
    let stashes = try repository.attempt(["stash", "list", "--format=%H"]).text.split(separator: "\n").map(String.init)
    let everywhere = ["--all", "--full-history"] + stashes
    let git = repository.offline
    let committedPaths = Set(try git.log(everywhere, touching: [Layout.root], listingPaths: true).flatMap(\.paths))
    return try absent.filter { file in
      guard !committedPaths.contains(file.path) else { return false }
      return try git.log(["-1", "-S\(file.subject)"] + everywhere, touching: [Layout.root]).isEmpty
    }
  }

  private func absentFiles(in snapshot: Snapshot) throws -> [File] {
    let journal = WorkTreeJournal(store: store, repository: repository)
    var accountedFor = Set(snapshot.ids + snapshot.projects.all.map(\.id))
    var files: [File] = []
    for change in try journal.entriesLatestFirst().lazy.flatMap(\.changes) {
      // Only the latest change to each counts. If that deleted the file, it is meant to be gone.
      guard let subject = change.subject, accountedFor.insert(subject).inserted else { continue }
      guard let bytes = change.after, try !store.files.exists(store.root.appending(change.path)) else { continue }
      files.append(File(path: change.path, subject: subject, bytes: Array(bytes)))
    }
    return files
  }
}
