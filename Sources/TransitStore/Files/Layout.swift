import Platform
import TransitModel
import UnicodeText

/// Where things are under `.transit/`. All paths are from the root of the repository.
package enum Layout {
  package enum Kind: String, Sendable {
    case task = "tasks"
    case project = "projects"
    case comment = "comments"

    package var folder: String { "\(Layout.root)/\(rawValue)" }
  }

  package static let root = ".transit"
  package static let config = ".transit/config.yml"
  package static let readme = ".transit/README.md"
  package static let attributes = ".transit/.gitattributes"

  package static func holds(_ path: String) -> Bool { FilePath(path).isInside(FilePath(root)) }

  /// What the file at `path` is, or nil if it is nothing of Transit's: a README, a dot file or an editor's leftover.
  package static func kind(of path: String) -> Kind? {
    let parts = FilePath(path).components
    guard parts.count > 2, parts[0] == root, let kind = Kind(rawValue: parts[1]), kind != .project || parts.count == 3,
      !parts.dropFirst(2).contains(where: isHidden), isRead(parts[parts.count - 1]), path.utf8.last != UInt8(ascii: "/")
    else { return nil }
    return kind
  }

  /// Whether files in a folder, whose path ends in a slash, would be read.
  package static func mayHoldTrackerFiles(_ folder: String) -> Bool {
    folder == root + "/" || kind(of: folder + "a.md") != nil
  }

  /// Whether a file with this name counts, if it is not hidden and is in one of the folders.
  static func isRead(_ name: String) -> Bool {
    name.utf8.suffix(3).elementsEqual(".md".utf8) && !isReadme(name) && !isLeftover(name)
  }

  /// Whether a file was surely meant to end in `.md`, and does not.
  static func isMisnamed(_ name: String) -> Bool {
    !name.hasSuffix(".md") && [".md", ".md.txt", ".markdown"].contains(where: name.lowercased().hasSuffix)
  }

  static func isHidden(_ name: String) -> Bool { name.utf8.first == UInt8(ascii: ".") }

  /// The name that Transit gives a task's file.
  package static func taskPath(name: String, number: Int?, id: UniqueID) -> String {
    let slug = Slug.make(from: name, fallback: "task")
    return "\(Kind.task.folder)/\(number.map { "\(TaskNumber.label($0))-\(slug)" } ?? "\(slug)-\(id.short)").md"
  }

  /// A path for a task's file that `isFree` accepts: the usual one if it can be.
  package static func freeTaskPath(name: String, number: Int?, id: UniqueID, isFree: (String) throws -> Bool) rethrows
    -> String
  {
    let usual = [taskPath(name: name, number: number, id: id), taskPath(name: name, number: nil, id: id)]
    return try usual.first(where: isFree) ?? "\(Kind.task.folder)/\(id).md"
  }

  /// Whether `path` is a name that Transit gave while the task was provisional.
  package static func isProvisionalPath(_ path: String, of id: UniqueID) -> Bool {
    path.hasSuffix("-\(id.short).md") && FilePath(path).parent.string == Kind.task.folder
  }

  /// 0 if a task's file has the very name that Transit gives it, 1 if one given under an earlier name, else 2.
  package static func likenessToGivenName(of task: TransitTask) -> Int {
    let name = FilePath(task.path).name
    if [task.number, nil].contains(where: { name == FilePath(taskPath(name: task.name, number: $0, id: task.id)).name })
    {
      return 0
    }
    return isGivenName(name, number: task.number, id: task.id) ? 1 : 2
  }

  /// Whether a file's name has the task's number or short id where Transit puts them.
  package static func isGivenName(_ name: String, number: Int?, id: UniqueID) -> Bool {
    number.map { name.hasPrefix(TaskNumber.label($0) + "-") } == true || name.hasSuffix("-\(id.short).md")
  }

  package static func projectPath(stem: String) -> String { "\(Kind.project.folder)/\(stem).md" }

  package static func commentPath(of task: UniqueID, id: UniqueID, at time: Timestamp?) -> String {
    "\(commentFolder(of: task))/\((time ?? Timestamp(seconds: 0)).wholeSeconds.filter { $0 != "-" && $0 != ":" })-\(id.short).md"
  }

  package static func commentFolder(of task: UniqueID) -> String { "\(Kind.comment.folder)/\(task)" }

  package static func task(ofCommentAt path: String) -> UniqueID? {
    FilePath(path).components.dropFirst(2).first.flatMap(UniqueID.init)
  }

  /// Whether a file is one that an editor or another tool left behind: a swap file, a backup, a lock.
  package static func isLeftover(at path: String) -> Bool {
    let name = FilePath(path).name
    return (isHidden(name) && !name.hasPrefix(".git")) || isLeftover(name)
      || ["~", "#", ".orig", ".rej", ".bak", ".tmp", ".swp"].contains(where: name.hasSuffix)
  }

  private static func isReadme(_ name: String) -> Bool { name.utf8.count == 9 && name.lowercased() == "readme.md" }

  /// The leftovers that end in `.md`: an office suite's lock file, and `git mergetool`'s copies such as `x_LOCAL_123.md`.
  private static func isLeftover(_ name: String) -> Bool {
    if name.utf8.starts(with: "~$".utf8) { return true }
    guard !name.allBytes({ $0 != UInt8(ascii: "_") }) else { return false }
    let words = name.dropLast(3).split(separator: "_").suffix(2)
    return ["BACKUP", "BASE", "LOCAL", "REMOTE"].contains(words.first) && words.last.flatMap { UInt($0) } != nil
  }
}
