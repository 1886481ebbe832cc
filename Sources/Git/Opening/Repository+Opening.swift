import Platform
import UnicodeText

extension Repository {
  /// The work tree that encloses `directory`, or nil if there is none.
  ///
  /// - Parameter folderName: A folder in the git directory. If it is there, git's answers are remembered in it.
  package static func enclosing(
    _ directory: FilePath, environment: Environment, rememberingIn folderName: String? = nil
  ) throws
    -> Repository?
  {
    func repository(at location: Location, with configuration: Configuration) -> Repository {
      Repository(
        at: location, configuration: configuration,
        environment: withoutPathspecStyles(anchoring(environment, at: location)))
    }
    let cache = folderName.flatMap { OpeningCache(for: directory, environment: environment, folderName: $0) }
    if let (location, configuration) = cache?.load() { return repository(at: location, with: configuration) }

    let start = SystemClock.now()
    // The two processes run side by side, because the command waits for both.
    let (settings, location) = try Configuration.Listing.command(in: directory, environment: environment).run {
      try locate(from: directory, environment: environment)
    }
    guard let location else { return nil }
    let listing = try Configuration.Listing(settings)
    let opened = repository(at: location, with: Configuration(listing))
    cache?.save(opened, listing: listing, askedAt: start)
    return opened
  }

  /// The work tree that encloses `directory`, whatever repository the environment points at.
  ///
  /// A hook inherits variables that would send every command back to the repository that ran it.
  package static func other(at directory: FilePath, environment: Environment, rememberingIn folderName: String? = nil)
    throws -> Repository?
  {
    try enclosing(directory, environment: unanchored(environment), rememberingIn: folderName)
  }

  /// The environment without the variables that point git at one repository.
  package static func unanchored(_ environment: Environment) -> Environment {
    var environment = environment
    for name in variablesOfOneRepository { environment[name] = nil }
    return environment
  }

  /// The environment without the variables that change how git reads every path.
  static func withoutPathspecStyles(_ environment: Environment) -> Environment {
    var environment = environment
    for style in ["LITERAL", "GLOB", "NOGLOB", "ICASE"] { environment["GIT_\(style)_PATHSPECS"] = nil }
    return environment
  }

  struct Location {
    let root: FilePath
    let gitDirectory: FilePath
    let commonDirectory: FilePath
  }

  private static let variablesOfOneRepository = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
    "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE", "GIT_CONFIG", "GIT_AUTHOR_DATE", "GIT_REFLOG_ACTION",
  ]

  /// Nil if `directory` is in no work tree.
  private static func locate(from directory: FilePath, environment: Environment) throws -> Location? {
    let arguments = [
      "git", "-C", directory.string, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir",
      "--git-common-dir",
    ]
    let result = try Subprocess(arguments, environment: environment.setting(["LC_ALL": "C"])).run()
    let paths = result.output.split(separator: .lineFeed).map { FilePath($0.utf8Text) }
    if result.succeeded, paths.count == 3 {
      return Location(root: paths[0], gitDirectory: paths[1], commonDirectory: paths[2])
    }
    let signsOfNoWorkTree = ["not a git repository", "must be run in a work tree"]
    if signsOfNoWorkTree.contains(where: result.errorText.contains) { return nil }
    throw GitError(operation: "git rev-parse", message: result.complaint)
  }

  /// git is run from the root from now on, so the paths that the environment gives are made absolute.
  private static func anchoring(_ environment: Environment, at location: Location) -> Environment {
    var environment = environment
    if environment["GIT_DIR"] != nil || environment["GIT_WORK_TREE"] != nil {
      environment["GIT_WORK_TREE"] = location.root.string
      environment["GIT_DIR"] = location.gitDirectory.string
    }
    if let index = environment["GIT_INDEX_FILE"] {
      environment["GIT_INDEX_FILE"] = location.root.appending(index).string
    }
    return environment
  }
}
