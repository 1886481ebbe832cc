import Platform

/// Remembers what git said about a folder's repository and its settings, so that most commands need not start git.
///
/// An answer stands only while every file that it could have come from is untouched, and while the environment is the
/// same. Wherever there is doubt, as about who owns the repository, git is asked.
struct OpeningCache {
  private let place: RepositoryPlace
  private let environment: Environment
  private let git: FilePath
  /// A digest of the question. The environment's values may be secret, and are not stored.
  private let key: Int64
  private let path: FilePath
  private let files = FileSystem()

  private static let layoutVersion = 1
  /// Hooks, and commands in other folders, each have answers of their own.
  private static let slotCount: UInt64 = 16
  private static let startsOfVariables = [
    "GIT_CONFIG", "GIT_CEILING_", "GIT_DISCOVERY_", "GIT_TEST_", "GIT_EXEC_PATH", "HOME", "XDG_CONFIG_HOME",
  ]

  /// Nil where nothing may be remembered.
  ///
  /// - Parameter folderName: The folder in the git directory that holds the answers. It is never created.
  init?(for directory: FilePath, environment: Environment, folderName: String) {
    guard let place = RepositoryPlace(enclosing: directory.resolved, environment: environment),
      let git = environment.locate("git")
    else { return nil }
    let names = environment.names.filter { name in Self.startsOfVariables.contains(where: name.hasPrefix) }
    let question =
      [directory, place.root, place.gitDirectory, git].map(\.string) + names.map { "\($0)=\(environment[$0] ?? "")" }
    self.place = place
    self.environment = environment
    self.git = git
    key = Array(question.joined(separator: "\0").utf8).withUnsafeBytes(\.checksum)
    path = place.gitDirectory.appending("\(folderName)/opening-\(UInt64(bitPattern: key) % Self.slotCount)")
  }

  /// Nil if there is no answer that still holds.
  func load() -> (location: Repository.Location, configuration: Configuration)? {
    // A file that is unreadable or damaged is simply made again.
    guard (try? files.status(of: path))?.belongsToUser == true, let bytes = try? files.read(path) else { return nil }
    do {
      var reader = RecordReader(bytes[...])
      var record = try reader.frame(layout: Self.layoutVersion)
      guard try record.number() == key else { return nil }
      let commonDirectory = FilePath(try record.text())
      let configuration = try Configuration(from: &record)
      while !record.rest.isEmpty {
        let source = FilePath(try record.text())
        guard try record.data()?.elementsEqual(Self.bytes(of: fingerprints(of: source))) == true else { return nil }
      }
      let location = Repository.Location(
        root: place.root, gitDirectory: place.gitDirectory, commonDirectory: commonDirectory)
      return (location, configuration)
    } catch {
      return nil
    }
  }

  /// Failing to save costs nothing but time.
  ///
  /// - Parameter start: When git was asked, in milliseconds since 1970.
  func save(_ repository: Repository, listing: Configuration.Listing, askedAt start: Int64) {
    guard repository.root == place.root, repository.gitDirectory == place.gitDirectory else { return }
    guard (try? files.status(of: path.parent))?.belongsToUser == true, !isScript(git) else { return }
    guard let settingsFiles = ConfigurationFiles(of: repository, listing: listing)?.all else { return }
    var record = RecordWriter()
    record.add(key)
    record.add(repository.commonDirectory.string)
    repository.configuration.write(to: &record)
    // HEAD is there for an include that depends on the branch.
    for source in Set(settingsFiles + [git, place.gitDirectory / "HEAD", place.gitDirectory / "commondir"]) {
      guard let fingerprints = try? fingerprints(of: source), fingerprints.allSatisfy({ $0.isSettled(by: start) })
      else {
        return
      }
      record.add(source.string)
      record.add(Self.bytes(of: fingerprints))
    }
    try? files.replace(path, with: record.framed(layout: Self.layoutVersion), permissions: 0o600)
  }

  /// None for a missing file, and two for a link with what it leads to.
  private func fingerprints(of source: FilePath) throws -> [FileStatus.Fingerprint] {
    guard let status = try files.status(of: source) else { return [] }
    guard status.kind == .symbolicLink, let target = try files.status(of: source.resolved) else {
      return [status.fingerprint]
    }
    return [status.fingerprint, target.fingerprint]
  }

  private static func bytes(of fingerprints: [FileStatus.Fingerprint]) -> [UInt8] {
    fingerprints.withUnsafeBytes(Array.init)
  }

  /// A script in git's place could answer by anything at all.
  private func isScript(_ program: FilePath) -> Bool {
    (try? files.readStart(of: program.resolved, count: 2))?.elementsEqual("#!".utf8) ?? true
  }
}
