/// Processes that this one does not wait for.
package enum OtherProcesses {
  /// Starts a program that has no terminal, no input and no output, and that outlives this process.
  package static func launch(_ arguments: [String], environment: Environment) throws(SystemError) {
    // The shell ends at once, so the program is nobody's child here and never has to be waited for.
    let script = #""$0" "$@" </dev/null >/dev/null 2>&1 &"#
    _ = try Subprocess(["/bin/sh", "-c", script] + arguments, environment: environment, attachment: .apart).run()
  }

  /// Does nothing where there is no browser to open, as over ssh.
  package static func openInBrowser(_ url: String, environment: Environment) throws(SystemError) {
    let hasScreen = environment["DISPLAY"] != nil || environment["WAYLAND_DISPLAY"] != nil
    let candidates = [environment["BROWSER"], Libc.opener(hasDisplay: hasScreen)]
    guard let program = candidates.compactMap(\.self).lazy.compactMap(environment.locate).first else { return }
    try launch([program.string, url], environment: environment)
  }

  /// The words of the commands that led to this process, the nearest first. Empty if the system has no `ps`.
  package static func commandsOfAncestors(environment: Environment) -> [[Substring]] {
    let listing = Subprocess(["ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="], environment: environment)
    guard let result = try? listing.run() else { return [] }
    var processes: [pid_t: (parent: pid_t, command: [Substring])] = [:]
    for line in result.text.split(separator: "\n") {
      let words = line.split(separator: " ")
      guard words.count > 2, let id = pid_t(words[0]), let parent = pid_t(words[1]) else { continue }
      processes[id] = (parent, Array(words.dropFirst(2)))
    }
    var commands: [[Substring]] = []
    var id = getppid()
    while let process = processes.removeValue(forKey: id) {
      commands.append(process.command)
      id = process.parent
    }
    return commands
  }
}
