import Git
import Platform

/// The hooks in git's configuration, `hook.NAME.command` with `hook.NAME.event`, which git runs since 2.54.
///
/// Only git knows whether it runs one: that depends on its version and on several settings. So git is asked, but only
/// if some command there calls Transit.
struct ConfiguredHooks {
  let repository: Repository

  /// git's exit status for a subcommand that it does not have.
  private static let usageStatus: Int32 = 129

  private var configuration: Configuration { repository.configuration }

  /// The name of the entry that Transit makes. git forbids the event's own name.
  static func ownName(of hook: Hook) -> String { "transit-\(hook.rawValue)" }

  static func commandKey(of name: String) -> String { "hook.\(name).command" }

  static func eventKey(of name: String) -> String { "hook.\(name).event" }

  func areSupported() throws -> Bool { try listing(of: .postCommit) != nil }

  /// Whether Transit's entry is there, be it whole or switched on or not.
  func hasOwnEntry(for hook: Hook) -> Bool {
    let command = configuration.localValue(of: Self.commandKey(of: Self.ownName(of: hook)))
    return command?.contains(hook.fallbackArguments) == true
  }

  /// Whether git would run Transit's entry, but for a setting that switches it or its event off.
  func isSwitchedOff(_ hook: Hook) throws -> Bool {
    guard hasOwnEntry(for: hook), let listing = try listing(of: hook) else { return false }
    return listing.contains { $0.hasSuffix("disabled\t" + Self.ownName(of: hook)) }
  }

  /// The names of the entries by which git runs Transit for this hook.
  func callers(of hook: Hook) throws -> [String] { try running(among: candidates(for: hook), at: hook) }

  /// The name of such an entry that Transit did not make.
  func usersCaller(of hook: Hook) throws -> String? {
    let others = candidates(for: hook).filter { $0 != Self.ownName(of: hook) || !hasOwnEntry(for: hook) }
    return try running(among: others, at: hook).first
  }

  /// Whether the hook has a caller here. A yes is remembered until git or a setting of any hook changes.
  func haveCaller(of hook: Hook, cachedAt cache: FilePath, files: FileSystem) throws -> Bool {
    guard !candidates(for: hook).isEmpty else { return false }
    let circumstances = Array(try circumstances(of: hook, files: files).utf8)
    if (try? files.read(cache)) == circumstances { return true }
    // git runs no hook while any entry is broken. That must not fail a plain command; `hooks status` reports it.
    guard (try? callers(of: hook))?.isEmpty == false else { return false }
    circumstances.withUnsafeBytes { files.saveCache($0, at: cache) }
    return true
  }

  /// The configuration file that holds an entry's command.
  func file(of name: String) throws -> FilePath {
    let result = try repository.run(["config", "--show-origin", "-z", "--get", Self.commandKey(of: name)])
    let origin = String(decoding: result.output.prefix { $0 != 0 }, as: UTF8.self)
    // A setting from the environment is in no file.
    guard origin.hasPrefix("file:") else { return repository.commonDirectory / "config" }
    return repository.root.appending(String(origin.trimmingPrefix("file:"))).resolved
  }

  private func candidates(for hook: Hook) -> [String] {
    configuration.subsections(of: "hook").filter { name in
      let command = configuration[Self.commandKey(of: name)] ?? ""
      return HookScript(bytes: Array(command.utf8)).calls(hook)
    }
  }

  private func running(among names: [String], at hook: Hook) throws -> [String] {
    guard !names.isEmpty, let listing = try listing(of: hook) else { return [] }
    return names.filter(listing.contains)
  }

  /// The entries for an event: each a name, after a reason and a tab if it is off. Nil if git is too old to have any.
  private func listing(of hook: Hook) throws -> [String]? {
    let result = try repository.attempt(["hook", "list", "-z", hook.rawValue], setting: ["LC_ALL": "C"])
    if result.status == Self.usageStatus { return nil }
    // Status 1 means that the event has no hooks, or that git predates `git hook`.
    guard result.status <= 1 else { throw GitError(operation: "git hook list", message: result.complaint) }
    if result.errorText.contains("is not a git command") { return nil }
    return result.output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Everything that git's answer depends on, as text.
  private func circumstances(of hook: Hook, files: FileSystem) throws -> String {
    var lines = [hook.rawValue]
    if let git = repository.environment.locate("git")?.resolved, let status = try files.status(of: git) {
      lines.append("\(git) \(status.size) \(status.modified)")
    }
    for name in configuration.subsections(of: "hook") {
      for key in [Self.commandKey(of: name), Self.eventKey(of: name), "hook.\(name).enabled"] {
        lines += configuration.values(of: key).map { "\(key)=\($0)" }
      }
    }
    return lines.joined(separator: "\n")
  }
}
