import Platform

extension Connection {
  /// Pushes to one URL, runs no hook, and sends no ref but the ones that it is told to.
  ///
  /// - Returns: How git ended, and the branches that the remote had at that moment.
  func pushQuietly(_ refspecs: [String], options: [String] = []) throws
    -> (result: Subprocess.Result, branches: [RemoteBranch])
  {
    var arguments = repository.withoutHooks + ["-c", "remote.\(remote).mirror=false", "push", "--porcelain"]
    arguments += ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"] + options
    arguments += ["--", pushTarget] + refspecs
    return try repository.withScratchFolder { scratch in
      // A remote opens every push by listing its refs. Only git's trace shows that list without another round trip.
      let trace = scratch / "trace"
      let result = try run(arguments, setting: ["GIT_TRACE_PACKET": trace.string])
      return (result, RemoteBranch.all(in: try FileSystem().read(trace) ?? []))
    }
  }

  /// A remote with several URLs is pushed to at one only: the one that it is fetched from, if that is among them.
  private var pushTarget: String {
    let urls = pushURLs
    guard urls.count > 1 else { return remote }
    if let fetchURL = fetchURLs.first, urls.contains(fetchURL) { return fetchURL }
    return urls[0]
  }
}
