import Platform
import UnicodeText

/// Why a remote gave no answer.
package enum RemoteFailure: Error, Equatable {
  case timedOut
  case unreachable(String)
}

/// Talks to one remote, with an allowance of time that only the calls to that remote use up.
package final class Connection {
  package let remote: String
  let repository: Repository
  private let mayPrompt: Bool
  package private(set) var timeLeft: Duration

  /// - Parameter mayPrompt: Whether git may ask for a passphrase. The user is then there to interrupt it, so no call
  ///   times out or uses up the allowance.
  package init(to remote: String, of repository: Repository, allowance: Duration, mayPrompt: Bool) {
    self.remote = remote
    self.repository = repository
    self.mayPrompt = mayPrompt
    timeLeft = allowance
  }

  /// Everywhere that a push to the remote goes.
  var pushURLs: [String] {
    let own = repository.configuration.values(of: "remote.\(remote).pushurl")
    return own.isEmpty ? fetchURLs : own
  }

  /// The remote's own URLs. git fetches from the first.
  var fetchURLs: [String] { repository.configuration.values(of: "remote.\(remote).url") }

  /// Pauses before another try, and returns whether there is time left for one.
  package func wait(_ backoff: inout Backoff) -> Bool {
    let deadline = Deadline(after: timeLeft)
    defer { timeLeft = deadline.remaining }
    return backoff.wait(until: deadline)
  }

  /// Runs a git command that talks to the remote. git is made to answer in English, so that its reasons can be read.
  func run(_ arguments: [String], input: [UInt8]? = nil, setting variables: [String: String] = [:]) throws
    -> Subprocess.Result
  {
    let arguments = (repository.folderForRemotes.map { ["-C", $0.string] } ?? []) + arguments
    var variables = variables
    variables["LANGUAGE"] = "C"
    if mayPrompt { return try repository.attempt(arguments, input: input, setting: variables, attachment: .captured) }
    let deadline = Deadline(after: timeLeft)
    defer { timeLeft = deadline.remaining }
    variables.merge(Self.withoutPrompts) { own, _ in own }
    return try repository.attempt(arguments, input: input, setting: variables, attachment: .detached(until: deadline))
  }

  /// Fetches into a ref of its own, reads that and deletes it.
  ///
  /// FETCH_HEAD will not do: it belongs to whoever fetched last.
  ///
  /// - Parameters:
  ///   - prefix: The start of that ref's name. The caller must hold a lock that keeps others from using it, so that any
  ///     other ref with this prefix was left by a killed process. Those are deleted too.
  ///   - arguments: The git command that fetches into the ref it is given.
  /// - Returns: What was fetched, and how the command ended.
  func fetch(intoRefStartingWith prefix: String, arguments: (_ ref: String) -> [String]) throws
    -> (tip: ObjectID?, result: Subprocess.Result)
  {
    let (refs, result) = try fetch(intoRefsStartingWith: prefix, arguments: arguments)
    return (refs[""], result)
  }

  /// The same for a command that fetches into several refs, whose names all begin with the text that it is given.
  ///
  /// - Returns: Where each ref pointed, by the rest of its name.
  func fetch(intoRefsStartingWith prefix: String, arguments: (_ start: String) -> [String]) throws
    -> (refs: [String: ObjectID], result: Subprocess.Result)
  {
    let start = prefix + Int(UInt32.random(in: 0 ... .max)).padded(to: 10)
    let result = try run(arguments(start))
    let found = try repository.refs(matching: prefix + "*")
    try deleteIfPossible(found.map(\.name))
    var refs: [String: ObjectID] = [:]
    for (name, target) in found where name.hasPrefix(start) { refs[String(name.dropFirst(start.count))] = target }
    return (refs, result)
  }

  /// A ref that is locked just now does no harm, and goes with the next fetch.
  private func deleteIfPossible(_ refs: [Substring]) throws {
    guard !refs.isEmpty else { return }
    let commands = refs.map { "delete \($0)\n" }.joined()
    _ = try repository.attempt(
      repository.withoutHooks + ["update-ref", "--stdin"], input: Array(commands.utf8), attachment: .apart)
  }

  /// A fetch that runs no hook, and changes no ref but the ones that it is told to.
  var quietFetch: [String] {
    repository.withoutHooks + [
      "fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc",
      "--no-write-commit-graph", "--refmap=",
    ]
  }

  /// With these and no terminal, neither git, ssh nor a credential manager asks the user anything.
  private static let withoutPrompts = [
    "GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never",
  ]
}

extension RemoteFailure {
  /// The failure of a command that did not succeed.
  init(_ result: Subprocess.Result) {
    self = result.timedOut ? .timedOut : .unreachable(result.complaintWithoutAdvice)
  }
}

extension Repository {
  fileprivate func refs(matching pattern: String) throws -> [(name: Substring, target: ObjectID?)] {
    try run(["for-each-ref", "--format=%(objectname) %(refname)", pattern]).lines.map { line in
      let words = line.split(separator: " ")
      return (name: words[1], target: ObjectID(words[0]))
    }
  }
}
