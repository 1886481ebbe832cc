import Platform
import TransitModel
import UnicodeText

/// Where things are under `.transit/`. All paths are from the root of the repository.
package enum Layout {
  package enum Kind: String, CaseIterable, Sendable {
    case task = "tasks"
    case project = "projects"
    case comment = "comments"
    case milestone = "milestones"

    package var folder: String { "\(Layout.root)/\(rawValue)" }
  }

  package static let root = ".transit"
  package static let config = ".transit/config.yml"
  package static let readme = ".transit/README.md"
  package static let attributes = ".transit/.gitattributes"

  package static func holds(_ path: String) -> Bool { FilePath(path).isInside(FilePath(root)) }

  /// What the file at `path` is, or nil for one that Transit does not read: a README, a dot file or a leftover.
  package static func kind(of path: String) -> Kind? {
    let isFolder = path.utf8.last == UInt8(ascii: "/")
    if isFolder { return nil }
    let parts = FilePath(path).components
    guard parts.count > 2, parts[0] == root, let kind = Kind(rawValue: parts[1]) else { return nil }
    let partsBelowFolder = parts.dropFirst(2)
    // Only tasks and comments may be in subfolders.
    if kind == .project || kind == .milestone, partsBelowFolder.count > 1 { return nil }
    if partsBelowFolder.contains(where: isHidden) { return nil }
    return isRead(parts[parts.count - 1]) ? kind : nil
  }

  /// Whether files in a folder, whose path ends in a slash, would be read.
  package static func mayHoldTrackerFiles(_ folder: String) -> Bool {
    folder == root + "/" || kind(of: folder + "a.md") != nil
  }

  /// Whether a file with this name is read, provided that it is not hidden and is in one of the folders.
  static func isRead(_ name: String) -> Bool {
    name.utf8.suffix(3).elementsEqual(".md".utf8) && !isReadme(name) && !isMarkdownLeftover(name)
  }

  /// Whether a file was surely meant to end in `.md`, and does not.
  static func isMisnamed(_ name: String) -> Bool {
    !name.hasSuffix(".md") && [".md", ".md.txt", ".markdown"].contains(where: name.lowercased().hasSuffix)
  }

  static func isHidden(_ name: String) -> Bool { name.utf8.first == UInt8(ascii: ".") }

  /// Whether a file is one that an editor or another tool left behind: a swap file, a backup, a lock.
  package static func isLeftover(at path: String) -> Bool {
    let name = FilePath(path).name
    if isHidden(name), !name.hasPrefix(".git") { return true }
    return isMarkdownLeftover(name) || leftoverEndings.contains(where: name.hasSuffix)
  }

  private static let leftoverEndings = ["~", "#", ".orig", ".rej", ".bak", ".tmp", ".swp"]

  /// Every file's name is checked, so the length is compared before a lower-case copy is made.
  private static func isReadme(_ name: String) -> Bool {
    let readme = "readme.md"
    return name.utf8.count == readme.utf8.count && name.lowercased() == readme
  }

  /// Whether a name is that of a leftover that ends in `.md`.
  private static func isMarkdownLeftover(_ name: String) -> Bool {
    let isOfficeLock = name.utf8.starts(with: "~$".utf8)
    return isOfficeLock || isMergeToolCopy(name)
  }

  /// Whether a name is like `x_LOCAL_123.md`, as `git mergetool` names its copies.
  private static func isMergeToolCopy(_ name: String) -> Bool {
    // Few names have an underscore, and looking for one is much quicker than splitting.
    if name.allBytes({ $0 != UInt8(ascii: "_") }) { return false }
    let words = name.dropLast(".md".count).split(separator: "_").suffix(2)
    guard let side = words.first, let processID = words.last else { return false }
    return ["BACKUP", "BASE", "LOCAL", "REMOTE"].contains(side) && UInt(processID) != nil
  }
}
