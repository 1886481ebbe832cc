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

  /// Other sections can hold passwords, and are dropped so that they are never stored.
  private static let sectionsInUse: Set<Substring> = [
    "branch", "commit", "core", "extensions", "fetch", "gpg", "hook", "init", "maintenance", "merge", "notes", "pager",
    "pull",
    "push", "remote", "transit", "user",
  ]

  /// The settings in force in `directory`, which need not be in a repository.
  package init(in directory: FilePath, environment: Environment) throws {
    self.init(try Listing(Listing.command(in: directory, environment: environment).run()))
  }

  init(_ listing: Listing) {
    for setting in listing.settings where Self.isInUse(setting.key) {
      let isShared = setting.scope == "global" || setting.scope == "system"
      entries[setting.key, default: []].append(Entry(isLocal: !isShared, value: setting.value))
    }
  }

  private static func isInUse(_ key: String) -> Bool { sectionsInUse.contains(key.prefix { $0 != "." }) }

  init(from record: inout RecordReader) throws(RecordReader.Damaged) {
    var stored = RecordReader(try record.data() ?? [])
    var all = try stored.frame(layout: Self.layoutVersion)
    while !all.rest.isEmpty {
      let key = try all.text()
      entries[key, default: []].append(Entry(isLocal: try all.number() != 0, value: try all.data()?.utf8Text))
    }
  }

  func write(to record: inout RecordWriter) {
    var all = RecordWriter()
    for (key, list) in entries {
      for entry in list {
        all.add(key)
        all.add(entry.isLocal ? 1 : 0)
        all.add(entry.value.map { Array($0.utf8)[...] })
      }
    }
    record.add(all.framed(layout: Self.layoutVersion))
  }

  /// It must be raised when a section is added, since what was stored lacks that section.
  private static let layoutVersion = 1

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
    assert(Self.isInUse(parts[0]), "\(key) is not in one of the sections that are kept.")
    return entries[parts.joined(separator: "."), default: []]
  }
}

extension Repository {
  /// How git shares what it makes in the git directory between users. Nil if it does not.
  package var sharing: Sharing? { configuration.sharingRule.map { Sharing(below: commonDirectory, rule: $0) } }
}
