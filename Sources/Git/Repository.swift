import Platform

/// A work tree and the git executable that acts on it. Paths in its methods are from the root.
package struct Repository: Sendable {
  package let root: FilePath
  /// The git directory of this work tree.
  package let gitDirectory: FilePath
  /// The git directory that all work trees share.
  package let commonDirectory: FilePath
  package private(set) var configuration: Configuration
  package var environment: Environment
  /// Whether git, its hooks and its helpers may open the terminal, as to ask for a passphrase.
  package var mayUseTerminal = true

  /// The work tree that encloses `directory`, or nil if there is none.
  package static func enclosing(_ directory: FilePath, environment: Environment) throws -> Repository? {
    let (settings, result) = try Configuration.listing(in: directory, environment: environment).run {
      try Subprocess(
        ["git", "-C", directory.string, "rev-parse", "--path-format=absolute"]
          + ["--show-toplevel", "--git-dir", "--git-common-dir"],
        environment: environment.setting(["LC_ALL": "C"])
      ).run()
    }
    let paths = result.output.split(separator: 0x0A).map { FilePath(String(decoding: $0, as: UTF8.self)) }
    guard result.succeeded, paths.count == 3 else {
      if ["not a git repository", "must be run in a work tree"].contains(where: result.errorText.contains) {
        return nil
      }
      throw GitError(operation: "git rev-parse", message: result.complaint)
    }
    // git is run from the root from here on, so what the environment gives relative to `directory` is made absolute.
    var environment = environment
    if environment["GIT_DIR"] != nil || environment["GIT_WORK_TREE"] != nil {
      environment = environment.setting(["GIT_WORK_TREE": paths[0].string, "GIT_DIR": paths[1].string])
    }
    environment["GIT_INDEX_FILE"] = environment["GIT_INDEX_FILE"].map { paths[0].appending($0).string }
    environment = withoutPathspecStyles(environment)
    return Repository(
      root: paths[0], gitDirectory: paths[1], commonDirectory: paths[2],
      configuration: try Configuration(settings), environment: environment)
  }

  /// The work tree that encloses `directory`, whatever repository the environment points at.
  ///
  /// A hook inherits variables that would send every command back to the repository that ran it.
  package static func other(at directory: FilePath, environment: Environment) throws -> Repository? {
    var environment = environment
    for name in [
      "DIR", "WORK_TREE", "IMPLICIT_WORK_TREE", "COMMON_DIR", "INDEX_FILE", "PREFIX", "OBJECT_DIRECTORY",
      "ALTERNATE_OBJECT_DIRECTORIES", "GRAFT_FILE", "SHALLOW_FILE", "NO_REPLACE_OBJECTS", "REPLACE_REF_BASE", "CONFIG",
      "AUTHOR_DATE", "REFLOG_ACTION",
    ] {
      environment["GIT_" + name] = nil
    }
    return try enclosing(directory, environment: environment)
  }

  /// The root of the checkout that linked work trees were added from, or this one's if that cannot be told.
  package var mainWorkTree: FilePath {
    gitDirectory != commonDirectory && commonDirectory.name == ".git" ? commonDirectory.parent : root
  }

  /// The same repository, in which a partial clone fails instead of fetching what it lacks.
  package var offline: Repository {
    var copy = self
    copy.environment = environment.setting(["GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""])
    return copy
  }

  var usualAttachment: Subprocess.Attachment { mayUseTerminal ? .captured : .apart }

  /// The options that keep one git command from running the user's hooks.
  var withoutHooks: [String] {
    let configured = configuration.subsections(of: "hook").flatMap { ["-c", "hook.\($0).enabled=false"] }
    return ["-c", "core.hooksPath=/dev/null"] + configured
  }

  /// Runs git and returns the result whether or not it succeeded.
  package func attempt(
    _ arguments: [String], input: [UInt8]? = nil, setting variables: [String: String] = [:],
    attachment: Subprocess.Attachment? = nil
  ) throws -> Subprocess.Result {
    try Subprocess(
      ["git", "-C", root.string] + arguments, environment: environment.setting(variables), input: input,
      attachment: attachment ?? usualAttachment
    ).run()
  }

  /// Runs git, and throws what it said if it failed.
  @discardableResult
  package func run(_ arguments: [String], input: [UInt8]? = nil, setting variables: [String: String] = [:]) throws
    -> Subprocess.Result
  {
    let result = try attempt(arguments, input: input, setting: variables)
    guard result.succeeded else {
      let command = arguments.first { !$0.hasPrefix("-") && !$0.contains("=") }
      throw GitError(operation: "git \(command ?? "")", message: result.complaint)
    }
    return result
  }

  /// Sets a key in this repository's own configuration, or with nil removes it. Returns whether that changed it.
  @discardableResult
  package mutating func configure(_ key: String, _ value: String?) throws -> Bool {
    guard configuration.localValue(of: key) != value else { return false }
    try run(["config", "--local"] + (value.map { ["--replace-all", key, $0] } ?? ["--unset-all", key]))
    configuration = try Configuration(in: root, environment: environment)
    return true
  }

  /// The command that git would run as the user's editor or pager.
  package func program(_ role: ProgramRole) throws -> String { try run(["var", role.rawValue]).line }

  package enum ProgramRole: String {
    case editor = "GIT_EDITOR"
    case pager = "GIT_PAGER"
  }

  static func withoutPathspecStyles(_ environment: Environment) -> Environment {
    var environment = environment
    for style in ["LITERAL", "GLOB", "NOGLOB", "ICASE"] { environment["GIT_\(style)_PATHSPECS"] = nil }
    return environment
  }

  /// Pathspecs that mean exactly these paths.
  static func literal(_ paths: [String]) -> [String] { paths.map { ":(literal)" + $0 } }
}
