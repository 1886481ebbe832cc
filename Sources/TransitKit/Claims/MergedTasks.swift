import Git
import TransitStore

/// What the default branch says of claimed tasks. That is how a claim is known to have served its purpose.
struct MergedTasks {
  let repository: Repository
  let settings: Settings
  let overviews: OverviewLoader

  /// For a tracker on its own branch, it is that one.
  func defaultBranch() throws -> DefaultBranch? { try DefaultBranch.ofTasks(in: repository, settings: settings) }

  /// The name of the branch that work starts from and returns to.
  func startingBranch() throws -> String? { try DefaultBranch(in: repository, settings: settings)?.name }

  var adviceWithoutDefaultBranch: String {
    let remedy =
      settings.value(of: .remote).map { "git remote set-head \($0) NAME" } ?? "git config init.defaultBranch NAME"
    return
      "Transit cannot tell which branch is the default one, and so which tasks are merged. Name it with `\(remedy)`."
  }

  /// The standing of those of these tasks that the default branch has.
  ///
  /// Other clones go by the remote's default branch, so where there is a remote, that is the one that counts.
  func standings(of tasks: [UniqueID]) throws -> [UniqueID: Lease.Standing] {
    guard !tasks.isEmpty, let branch = try defaultBranch() else { return [:] }
    guard let tip = repository.configuration.remotes.isEmpty ? branch.localTip : branch.remoteTip else { return [:] }
    // Each task is looked for at the paths of its versions, which saves reading all the others.
    let overview = try overviews.everywhere()
    let pathsHere = tasks.compactMap { overview.snapshot.entry(withID: $0)?.task.path }
    let pathsElsewhere = tasks.flatMap { overview.versions[$0, default: []] }.map(\.changed.path)
    let distinctPaths = Array(Set(pathsHere + pathsElsewhere))
    let files = try repository.files(distinctPaths, at: tip.description)
    var standings: [UniqueID: Lease.Standing] = [:]
    for case (let path, let bytes?) in zip(distinctPaths, files) {
      let file = TaskFile(bytes: bytes, path: path)
      let date = file.values.lifecycle.lastChange ?? Timestamp(seconds: 0)
      standings[file.id] = Lease.Standing(status: file.status, date: date)
    }
    return standings
  }
}
