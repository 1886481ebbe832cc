import Platform
import TransitStore

/// A remote's refusal to take the counter.
struct Refusal: Equatable {
  let remote: String
  /// In the words of git and of the server.
  let reason: String

  var cause: String {
    "The remote \(remote) refused \(Counter.ref): \(reason) New tasks stay provisional for as long as it does."
  }

  var fix: String {
    "Ask for the right to push refs/transit/*, or keep the counter on another remote with `transit config remote NAME`. "
      + "Then run `transit sync`."
  }
}

/// What this clone remembers of the remote's troubles, so that they cost one command its time or a warning, and not all.
struct RemoteMemory {
  /// Something that took too long, and is not tried again for a while.
  enum Timeout: String {
    case counter = "timed-out"
    /// Fetching the branches that others have pushed, to check a new number against them.
    case branches = "branches-timed-out"

    var pauseMilliseconds: Int64 {
      switch self {
      case .counter: 5 * 60_000
      case .branches: 60 * 60_000
      }
    }
  }

  let store: Store
  let now: Timestamp

  func isPaused(after timeout: Timeout) throws -> Bool {
    guard let time = try store.files.readText(path(of: timeout)).flatMap({ Int64($0) }) else { return false }
    return (0..<timeout.pauseMilliseconds).contains(now.milliseconds &- time)
  }

  func remember(_ timeout: Timeout) throws {
    try store.files.replace(path(of: timeout), with: Array(String(now.milliseconds).utf8))
  }

  func forget(_ timeout: Timeout) throws { try store.files.remove(path(of: timeout)) }

  /// The remote's answer to the last request, if that was a refusal.
  func refusal(by remote: String) throws -> Refusal? {
    let lines = try store.files.readText(refusalPath)?.split(separator: "\n", maxSplits: 1) ?? []
    return lines.count == 2 && lines[0] == remote ? Refusal(remote: remote, reason: String(lines[1])) : nil
  }

  func remember(_ refusal: Refusal) throws {
    try store.files.replace(refusalPath, with: Array("\(refusal.remote)\n\(refusal.reason)".utf8))
  }

  func forgetRefusal() throws { try store.files.remove(refusalPath) }

  private func path(of timeout: Timeout) -> FilePath { store.sharedFolder.appending(timeout.rawValue) }
  private var refusalPath: FilePath { store.sharedFolder / "refused" }
}
