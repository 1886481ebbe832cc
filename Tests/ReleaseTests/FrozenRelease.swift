import Platform
import TestSupport

/// A folder in `Tests/Releases`: repositories that a released executable made, and what it answered there.
struct FrozenRelease {
  static let folder = FilePath(#filePath).parent.parent / "Releases"

  /// What the answers call the folder that the repositories were unpacked in.
  private static let recordedRoot = "/frozen"
  private static let now = "2026-03-10T12:00:00Z"

  let path: FilePath

  /// Every release, each of which is named after its commit.
  static func all() throws -> [FrozenRelease] {
    let commits = try names(in: folder).filter { $0.allSatisfy(\.isHexDigit) }
    return commits.map { FrozenRelease(path: folder.appending($0)) }
  }

  /// The names of the files of answers, each of which starts from a fresh copy of the repositories.
  func transcriptNames() throws -> [String] { try Self.names(in: path / "answers") }

  func transcript(_ name: String) throws -> Transcript {
    let file = (path / "answers").appending(name)
    guard let text = try FileSystem().readText(file) else { throw Folder.Failure(description: "\(file) is missing.") }
    return try Transcript(text)
  }

  /// The sorted names in a folder. It throws if there are none, because a replay of nothing would pass.
  private static func names(in folder: FilePath) throws -> [String] {
    let names = try FileSystem().entries(of: folder).map(\.name).sorted()
    guard !names.isEmpty else { throw Folder.Failure(description: "\(folder) is missing or empty.") }
    return names
  }

  /// Asks the current build every question in turn, and returns each way in which it breaks the release's promise.
  func replay(_ transcript: Transcript) throws -> [String] {
    let work = try unpack()
    let comparison = try Comparison(frozenText: identifiers(in: work))
    var breaks: [String] = []
    for entry in transcript.entries {
      let result = try work.attempt("sh", "-c", entry.question)
      let output = result.text.replacing(work.path.parent.string, with: Self.recordedRoot)
      let answer = Answer(status: result.status, output: output)
      let differences = comparison.differences(from: entry.answer, to: answer)
      if !differences.isEmpty {
        breaks.append((["$ " + entry.question] + differences + [result.errorText]).joined(separator: "\n"))
      }
    }
    return breaks
  }

  /// The frozen clone, in the environment that `freeze` gave it.
  func unpack() throws -> Folder {
    let sandbox = try Sandbox()
    let copy = sandbox.top["copy"]
    try FileSystem().createFolder(copy.path)
    try FileSystem().createLink(at: sandbox.root / "bin/ask-mcp", to: Self.folder / "ask-mcp")
    try copy.run(["tar", "--no-same-owner", "-xzf", (path / "repositories.tar.gz").string])
    return copy["work"].at(Self.now).with([
      "HOME": copy["home"].path.string, "FROZEN": path.string, "GIT_CEILING_DIRECTORIES": copy.path.string,
    ])
  }

  /// A text that holds every UUID and commit hash that the release stored.
  private func identifiers(in work: Folder) throws -> String {
    try work.git("rev-list", "--all") + work.shell(#"cat "$FROZEN/backup.json""#).text
  }
}
