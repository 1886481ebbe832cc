import Git

/// This clone's settings, as git's configuration had them when the tracker was opened.
package struct Settings: Sendable {
  let repositories: Repositories

  /// Where hooks and the merge driver find Transit if it is not on the PATH, as in many graphical git clients.
  static let executableKey = "transit.executable"
  /// False where the user has asked for no hooks, so that `doctor` does not miss them.
  static let wantsHooksKey = "transit.hooks"

  /// The value in force: the working repository's own, else the tracker's, else the default.
  package func value(of setting: Setting) -> String? {
    let inTracker = repositories.tracker.configuration[setting.key]
    if setting == .remote { return inTracker ?? standardRemote }
    if setting == .autoCommit, repositories.trackerBranch != nil { return "true" }
    if setting.describesLink { return repositories.working.configuration[setting.key] }
    return repositories.code?.configuration.localValue(of: setting.key) ?? inTracker ?? setting.standardValue
  }

  package func isOn(_ setting: Setting) throws(TransitError) -> Bool {
    try setting.boolean(from: value(of: setting) ?? "")
  }

  /// How long the remote may take over a number.
  func timeout() throws(TransitError) -> Duration { try Setting.timeout.duration(from: value(of: .timeout) ?? "") }

  /// For how many days after its last commit a branch is looked at.
  func branchDays() throws(TransitError) -> Int { try Setting.branchDays.days(from: value(of: .branchDays) ?? "") }

  /// Throws if a setting that bears on adding tasks cannot be read. That is better known before anything is written.
  func validate() throws(TransitError) {
    _ = try timeout()
    _ = try isOn(.sync)
    _ = try isOn(.autoCommit)
  }

  /// git's pager as a shell command, or nil if the user wants none.
  package func pager() throws -> String? {
    // `pager.transit` is either a switch or a command.
    let own = repositories.working.configuration["pager.transit"]
    let ownAsSwitch = own.flatMap(Configuration.boolean)
    guard ownAsSwitch != false else { return nil }
    let ownCommand = ownAsSwitch == nil ? own : nil
    let pager = try ownCommand ?? repositories.working.program(.pager)
    return pager.isEmpty || pager == "cat" ? nil : pager
  }

  /// A connection for fetching or pushing a branch. One can be large, so it gets many times what a number does.
  func transferConnection(to remote: String, mayPrompt: Bool) throws -> Connection {
    Connection(
      to: remote, of: repositories.tracker.withoutOwnHooks, allowance: try timeout() * 12, mayPrompt: mayPrompt)
  }

  /// Where a tracker on its own branch is kept on the remote. Nil for any other, and if there is no remote.
  var trackerOnRemote: BranchOnRemote? {
    guard let branch = repositories.trackerBranch, let remote = value(of: .remote) else { return nil }
    return BranchOnRemote(remote: remote, ref: "refs/heads/\(branch)")
  }

  /// What a sync of the tracker pulls from and pushes to.
  func upstream(at position: HeadPosition) -> Upstream? {
    guard let branch = position.branch else { return nil }
    guard repositories.trackerBranch != nil else { return Upstream(of: branch, in: repositories.tracker) }
    return trackerOnRemote.map { Upstream($0, of: branch, in: repositories.tracker) }
  }

  /// In a fork the numbers are upstream's.
  private var standardRemote: String? {
    let remotes = repositories.tracker.configuration.remotes
    if remotes.count == 1 { return remotes[0] }
    return ["upstream", "origin"].first(where: remotes.contains)
  }
}

extension Repositories {
  /// Stores a setting in the repository whose value is in force. Nil removes it.
  mutating func store(_ value: String?, as setting: Setting) throws {
    let isOverridden = setting != .remote && code?.configuration.localValue(of: setting.key) != nil
    if setting.describesLink || isOverridden {
      try working.configure(setting.key, value)
    } else {
      try tracker.configure(setting.key, value)
    }
  }
}
