import Platform
import UnicodeText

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

  /// The command that lists the settings.
  static func listing(in directory: FilePath, environment: Environment) -> Subprocess {
    Subprocess(["git", "-C", directory.string, "config", "--list", "--show-scope", "-z"], environment: environment)
  }

  /// Reads what `listing` printed: a scope and a setting in turn, where a line break parts a key from its value.
  init(_ result: Subprocess.Result) throws {
    guard result.succeeded else { throw GitError(operation: "git config", message: result.complaint) }
    var fields = result.output.split(separator: .nul)[...]
    while let scope = fields.popFirst(), let setting = fields.popFirst() {
      let (key, value) = setting.parted(at: .lineFeed)
      let isShared = scope.elementsEqual("global".utf8) || scope.elementsEqual("system".utf8)
      let entry = Entry(isLocal: !isShared, value: value?.utf8Text)
      entries[key.utf8Text, default: []].append(entry)
    }
  }

  /// The value that is in force, which is the last one.
  package subscript(key: String) -> String? { values(of: key).last }

  package func values(of key: String) -> [String] { entries(of: key).map { $0.value ?? "true" } }

  /// Whether a key is set to true.
  package func isOn(_ key: String) -> Bool { boolean(of: key) == true }

  /// Nil if the key is not set, or not to a boolean.
  func boolean(of key: String) -> Bool? { self[key].flatMap(Self.boolean) }

  /// The value that this repository sets, as opposed to the user or the system.
  package func localValue(of key: String) -> String? { entries(of: key).last(where: \.isLocal)?.value }

  /// The names of the remotes, sorted.
  package var remotes: [String] {
    let urlKeys = entries.keys.filter { $0.hasPrefix("remote.") && $0.hasSuffix(".url") }
    let names = urlKeys.map { String($0.dropFirst("remote.".count).dropLast(".url".count)) }
    return names.sorted()
  }

  /// The names that stand between a section and its keys, as NAME does in `hook.NAME.event`, sorted.
  package func subsections(of section: String) -> [String] {
    let prefix = section + "."
    var names: Set<String> = []
    for key in entries.keys where key.hasPrefix(prefix) {
      let rest = key.dropFirst(prefix.count)
      if let lastDot = rest.lastIndex(of: ".") { names.insert(String(rest[..<lastDot])) }
    }
    return names.sorted()
  }

  /// The permissions that `core.sharedRepository` asks for. Nil if it leaves them to the umask.
  var sharingRule: Sharing.Rule? {
    guard let text = self["core.sharedRepository"] else { return nil }
    let group = Sharing.Rule.atLeast(0o660)
    let everybody = Sharing.Rule.atLeast(0o664)
    if let mode = Int(text, radix: 8) {
      switch mode {
      case 0: return nil
      case 1: return group
      case 2: return everybody
      default:
        // git refuses a mode that would lock the owner out.
        let letsOwnerIn = mode & 0o600 == 0o600
        return letsOwnerIn ? .exactly(mode & 0o666) : nil
      }
    }
    switch text {
    case "umask": return nil
    case "group": return group
    case "all", "world", "everybody": return everybody
    default: return Self.boolean(text) == true ? group : nil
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
