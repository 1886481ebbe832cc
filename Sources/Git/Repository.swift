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
  /// False keeps every command from running the user's hooks.
  var runsHooks = true
  /// Where the relative path of a remote starts, if that is not the root.
  var folderForRemotes: FilePath?

  init(at location: Location, configuration: Configuration, environment: Environment) {
    root = location.root
    gitDirectory = location.gitDirectory
    commonDirectory = location.commonDirectory
    self.configuration = configuration
    self.environment = environment
  }

  /// The root of the checkout that linked work trees were added from, or this one's if that cannot be told.
  package var mainWorkTree: FilePath {
    let isLinked = gitDirectory != commonDirectory
    guard isLinked, commonDirectory.name == ".git" else { return root }
    return commonDirectory.parent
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
      ["git", "-C", root.string] + (runsHooks ? [] : withoutHooks) + arguments,
      environment: environment.setting(variables), input: input,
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
      // The command is the first argument that is neither an option nor the setting of a `-c`.
      let command = arguments.first { !$0.hasPrefix("-") && !$0.contains("=") }
      throw GitError(operation: "git \(command ?? "")", message: result.complaint)
    }
    return result
  }

  /// Sets a key in this repository's own configuration, or with nil removes it. Returns whether that changed it.
  @discardableResult
  package mutating func configure(_ key: String, _ value: String?) throws -> Bool {
    guard configuration.localValue(of: key) != value else { return false }
    if let value {
      try run(["config", "--local", "--replace-all", key, value])
    } else {
      try run(["config", "--local", "--unset-all", key])
    }
    configuration = try Configuration(in: root, environment: environment)
    return true
  }

  /// Gives a key one more value in this repository's own configuration.
  mutating func configure(_ key: String, adding value: String) throws {
    try run(["config", "--local", "--add", key, value])
    configuration = try Configuration(in: root, environment: environment)
  }

  /// The command that git would run as the user's editor or pager.
  package func program(_ role: ProgramRole) throws -> String { try run(["var", role.rawValue]).line }

  package enum ProgramRole: String {
    case editor = "GIT_EDITOR"
    case pager = "GIT_PAGER"
  }
}
