import Git
import TransitStore
import UnicodeText

/// Tasks, projects or comments that git will not commit, all for one reason.
struct HiddenFiles {
  let reason: HiddenFile.Reason
  /// Sorted, and never empty.
  let paths: [String]

  var cause: String {
    let files = paths.count == 1 ? paths[0] : "\(paths[0]) and \((paths.count - 1).counting("other file"))"
    return switch reason {
    case .ignored: "git ignores \(files)."
    case .marked: "git has been told to overlook the changes to \(files)."
    case .nestedRepository: "git takes \(files) for another repository, and commits nothing inside it."
    case .nameIsNotUTF8: "The name of \(files) is not UTF-8."
    }
  }

  var fix: String {
    switch reason {
    case .ignored: "Remove the rule that `git check-ignore -v \(paths[0].quoted)` shows."
    case .marked:
      "Run `git update-index --no-assume-unchanged \(paths[0].quoted)`, then the same with --no-skip-worktree."
    case .nestedRepository: "Move the tasks out of it, or make that repository the tracker with `transit link`."
    case .nameIsNotUTF8: "Rename it."
    }
  }
}

extension Repository {
  /// The tracker's files that Transit reads and git does not see.
  ///
  /// - Parameter uncommitted: The paths under `.transit/` that git does see as changed.
  func hiddenTrackerFiles(uncommitted: [String]) throws -> [HiddenFiles] {
    let hidden = try offline.hiddenFiles(under: Layout.root, uncommitted: uncommitted).filter { file in
      let isFolder = file.path.hasSuffix("/")
      return isFolder ? Layout.mayHoldTrackerFiles(file.path) : Layout.kind(of: file.path) != nil
    }
    let groups = Dictionary(grouping: hidden, by: \.reason).map { reason, files in
      HiddenFiles(reason: reason, paths: files.map(\.path).sorted())
    }
    return groups.sorted { $0.paths[0] < $1.paths[0] }
  }
}
