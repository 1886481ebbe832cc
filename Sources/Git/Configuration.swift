import Platform

/// git's settings, as they were when read.
package struct Configuration: Sendable {
  private struct Entry {
    let isLocal: Bool
    /// Nil for a key with no `=`, which git takes for true.
    let value: String?
  }

  private var entries: [String: [Entry]] = [:]

  /// The settings in force in `directory`, which need not be in a repository.
  package init(in directory: FilePath, environment: Environment) throws {
    try self.init(Self.listing(in: directory, environment: environment).run())
  }

  static func listing(in directory: FilePath, environment: Environment) -> Subprocess {
    Subprocess(["git", "-C", directory.string, "config", "--list", "--show-scope", "-z"], environment: environment)
  }

  init(_ result: Subprocess.Result) throws {
    guard result.succeeded else { throw GitError(operation: "git config", message: result.complaint) }
    var fields = result.output.split(separator: 0)[...]
    while let scope = fields.popFirst(), let setting = fields.popFirst() {
      let parts = setting.split(separator: 0x0A, maxSplits: 1, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
      let isShared = scope.elementsEqual("global".utf8) || scope.elementsEqual("system".utf8)
      entries[parts[0], default: []].append(Entry(isLocal: !isShared, value: parts.count > 1 ? parts[1] : nil))
    }
  }

  package subscript(key: String) -> String? { values(of: key).last }

  package func values(of key: String) -> [String] { entries(of: key).map { $0.value ?? "true" } }

  /// Whether a key is set to true.
  package func isOn(_ key: String) -> Bool { self[key].flatMap(Self.boolean) == true }

  /// The value that this repository sets, as opposed to the user or the system.
  package func localValue(of key: String) -> String? { entries(of: key).last(where: \.isLocal)?.value }

  /// The names of the remotes, sorted.
  package var remotes: [String] {
    entries.keys.filter { $0.hasPrefix("remote.") && $0.hasSuffix(".url") }
      .map { String($0.dropFirst("remote.".count).dropLast(".url".count)) }.sorted()
  }

  /// The names that stand between a section and its keys, as NAME does in `hook.NAME.event`, sorted.
  package func subsections(of section: String) -> [String] {
    let names = entries.keys.filter { $0.hasPrefix(section + ".") }.compactMap { key in
      let rest = key.dropFirst(section.count + 1)
      return rest.lastIndex(of: ".").map { String(rest[..<$0]) }
    }
    return Set(names).sorted()
  }

  /// The permissions that `core.sharedRepository` asks for. Nil if it leaves them to the umask.
  var sharingRule: Sharing.Rule? {
    guard let text = self["core.sharedRepository"] else { return nil }
    let group = Sharing.Rule.atLeast(0o660)
    let everybody = Sharing.Rule.atLeast(0o664)
    switch (text, Int(text, radix: 8)) {
    case ("umask", _), (_, 0): return nil
    case ("group", _), (_, 1): return group
    case ("all", _), ("world", _), ("everybody", _), (_, 2): return everybody
    // git refuses a mode that would lock the owner out.
    case (_, let mode?): return mode & 0o600 == 0o600 ? .exactly(mode & 0o666) : nil
    case (_, nil): return Self.boolean(text) == true ? group : nil
    }
  }

  /// Reads a boolean as git does. Nil if `text` is not one.
  package static func boolean(_ text: String) -> Bool? {
    switch text.lowercased() {
    case "true", "yes", "on": true
    case "false", "no", "off", "": false
    default: Int(text).map { $0 != 0 }
    }
  }

  /// Section and name are matched in any case; a subsection between them is not.
  private func entries(of key: String) -> [Entry] {
    var parts = key.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    for index in [0, parts.count - 1] { parts[index] = parts[index].lowercased() }
    return entries[parts.joined(separator: "."), default: []]
  }
}

extension Repository {
  /// How git shares what it makes in the git directory between users. Nil if it does not.
  package var sharing: Sharing? { configuration.sharingRule.map { Sharing(below: commonDirectory, rule: $0) } }
}
