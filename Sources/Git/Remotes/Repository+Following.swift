extension Repository {
  /// Whether a plain `git fetch` would bring this branch.
  func follows(_ branch: BranchOnRemote) -> Bool {
    let sources = configuration.values(of: branch.refspecsKey).map { refspec in
      refspec.trimmingPrefix("+").prefix { $0 != ":" }
    }
    let isExcluded = sources.contains { $0.hasPrefix("^") && branch.matches($0.dropFirst()) }
    return !isExcluded && sources.contains(where: branch.matches)
  }

  /// Makes a plain `git fetch` bring this branch. Returns whether that changed the configuration.
  package mutating func follow(_ branch: BranchOnRemote) throws -> Bool {
    // A refspec without a star would make every fetch fail for as long as the remote lacks the branch.
    let refspec = "+\(branch.ref)*:\(branch.trackingRef)*"
    guard configuration.remotes.contains(branch.remote), !follows(branch) else { return false }
    guard !configuration.values(of: branch.refspecsKey).contains(refspec) else { return false }
    try configure(branch.refspecsKey, adding: refspec)
    return true
  }
}

extension BranchOnRemote {
  fileprivate var refspecsKey: String { "remote.\(remote).fetch" }

  /// Whether the source side of a refspec names this branch. It may have one `*`.
  fileprivate func matches(_ pattern: Substring) -> Bool {
    guard let star = pattern.firstIndex(of: "*") else { return ref == pattern }
    return ref.hasPrefix(pattern[..<star]) && ref.hasSuffix(pattern[star...].dropFirst())
  }
}
