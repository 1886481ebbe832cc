import Platform
import Synchronization
import TestSupport
import Testing
import TransitKit

/// Fails the Nth step of each command that sets up a clone, for every N.
@Suite struct FailingSetupTests {
  enum Action: CaseIterable {
    case initialize, link, unlink, installHooks, uninstallHooks

    /// Shell commands that make a repository with a hook of the user's ready for the action.
    var preparation: String {
      switch self {
      case .initialize: "true"
      case .link: "transit init -p Own --no-hooks && transit config project own"
      case .unlink: "transit link ../tracker -p web"
      case .installHooks: "transit init --no-hooks"
      case .uninstallHooks: "transit init"
      }
    }

    func perform(in context: Context) throws {
      switch self {
      case .initialize: _ = try Initialization.run(in: context, project: "Web", installsHooks: true)
      case .link: _ = try Linking(in: context).link(to: "../tracker", project: "web")
      case .unlink: _ = try Linking(in: context).unlink()
      case .installHooks:
        var setup = try Tracker.open(in: context).setup
        _ = try setup.installHooks()
      case .uninstallHooks:
        var setup = try Tracker.enclosing(context).setup
        _ = try setup.uninstallHooks()
      }
    }
  }

  enum Fault: CaseIterable {
    case oneSetting, oneFileChange
    /// The disk stays broken, so nothing can be taken back either.
    case everyLaterFileChange
  }

  /// Each setting's key and each file's path, with its value or checksum.
  private typealias State = [String: String]

  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    _ = try sandbox.tracker("tracker")
    let repo = try sandbox.repository(options: ["--template="])
    try repo.write(".git/hooks/post-commit", "#!/usr/bin/env python3\n", executable: true)
    try repo.write(".git/hooks/pre-push", "#!/bin/sh\ntrue\n", executable: true)
    let git = try repo.shell("command -v git").text.split(separator: "\n")[0]
    try repo.write(
      "../bin/git",
      """
      #!/bin/sh
      case "$*" in *"config --local"*)
        echo >>"$HOME/settings"
        [ "$(wc -l <"$HOME/settings")" -ne "${FAILING_SETTING:-0}" ] || exit 255
      esac
      exec '\(git)' "$@"
      """, executable: true)
  }

  @Test(arguments: Action.allCases, Fault.allCases)
  func aFailureNamesEveryChangeAndRepeatingFinishes(action: Action, fault: Fault) throws {
    try sandbox.top["repo"].shell(action.preparation)
    let before = try state(of: freshCopy())
    let reference = try freshCopy()
    try action.perform(in: context(reference))
    let finished = try state(of: reference)
    try #require(finished != before)

    for step in stepsToFail {
      let repo = try freshCopy()
      guard let failure = try failure(of: action, in: repo, by: fault, at: step) else {
        #expect(try state(of: repo) == finished, "step \(step) failed unnoticed")
        break
      }
      let reached = try state(of: repo)
      let changed = Set(before.keys).union(reached.keys).filter { before[$0] != reached[$0] }
      for name in changed {
        #expect(failure.cause.lowercased().contains(name), "step \(step) changed \(name), and said: \(failure)")
      }
      try action.perform(in: context(repo))
      #expect(try state(of: repo) == finished, "step \(step)")
    }
  }

  private func failure(of action: Action, in repo: Folder, by fault: Fault, at step: Int) throws -> TransitError? {
    var context = try context(fault == .oneSetting ? repo.with(["FAILING_SETTING": "\(step)"]) : repo)
    let changes = Atomic(0)
    context.files = FileSystem { operation, path throws(SystemError) in
      let isChange = operation == "replace" || (operation == "remove" && path.string.contains("/hooks"))
      guard fault != .oneSetting, isChange, !path.string.contains("/.git/transit/") else { return }
      let number = changes.add(1, ordering: .relaxed).newValue
      let hasBroken = fault == .everyLaterFileChange && number > step && !path.name.hasSuffix(".tmp")
      if number == step || hasBroken { throw SystemError(operation, path, code: ENOSPC) }
    }
    do {
      try action.perform(in: context)
      return nil
    } catch {
      return TransitError(wrapping: error)
    }
  }

  private func freshCopy() throws -> Folder {
    try sandbox.top.shell("rm -rf copy home/settings && cp -R repo copy")
    return sandbox.top["copy"].at("2040-01-01T00:00:00Z")
  }

  private func context(_ folder: Folder) throws -> Context {
    try Context(directory: folder.path, environment: folder.environment)
  }

  private func state(of repo: Folder) throws -> State {
    let listing = try repo.shell(
      """
      git config --list --local | sed 's/=/ /'
      find . -type f \\( -path './.git/hooks*' -o -path './.transit/*' \\) -exec cksum {} + | awk '{ print $3, $1 }'
      """)
    var state = State()
    for line in listing.text.lowercased().split(separator: "\n") {
      let name = line.prefix { $0 != " " }
      state[Self.wording(of: String(name))] = String(line.dropFirst(name.count))
    }
    return state
  }

  /// What an error calls a setting or a file.
  private static func wording(of name: String) -> String {
    name == "./.transit/projects/web.md" ? #"project "web""# : String(name.trimmingPrefix("./"))
  }
}
