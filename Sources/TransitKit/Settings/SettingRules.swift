import Git
import UnicodeText

/// Which values each setting can have.
struct SettingRules {
  let repositories: Repositories
  let loader: SnapshotLoader
  let context: Context

  /// A typed value as it should be stored. Throws if the setting cannot have it.
  func storedValue(of text: String, for setting: Setting) throws -> String {
    switch setting {
    case .autoCommit where repositories.trackerBranch != nil:
      if try setting.boolean(from: text) { return "true" }
      throw TransitError(
        .invalidInput, "A tracker on its own branch always commits each change.",
        fix: "To keep the commits from being pushed, run `transit config sync false`.")
    case .sync, .fold, .autoCommit, .compact:
      return String(try setting.boolean(from: text))
    case .timeout:
      _ = try setting.duration(from: text)
      return text
    case .branchDays:
      return String(try setting.days(from: text))
    case .project:
      return try loader.projects().all.find(text).stem
    case .tracker:
      return try TrackerLocator(context: context).tracker(atTyped: text, from: repositories.working).home.string
    case .remote:
      let remotes = repositories.tracker.configuration.remotes
      if remotes.contains(text) { return text }
      throw TransitError(
        .invalidInput, "There is no remote \(text.quoted)." + text.suggestion(among: remotes),
        fix: "Set \(setting.key) to one that `git remote` lists.")
    }
  }

  /// A finding for each setting whose present value is not one that it can have.
  ///
  /// A link that leads nowhere is not among them, because no tracker can be opened through it.
  func findings() throws -> [Finding] {
    let settings = Settings(repositories: repositories)
    return try Setting.allCases.filter { $0 != .tracker }.compactMap { setting in
      guard let value = settings.value(of: setting) else { return nil }
      do {
        _ = try storedValue(of: value, for: setting)
        return nil
      } catch let error as TransitError {
        // A project or a remote that is not there is reported in general terms, so the setting has to be named.
        let namesSomething = setting == .project || setting == .remote
        return Finding(namesSomething ? "\(setting.key): \(error.cause)" : error.cause, fix: error.fix)
      }
    }
  }
}
