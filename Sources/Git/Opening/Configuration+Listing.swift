import Platform
import UnicodeText

extension Configuration {
  /// One line of one of git's files, or one setting from the environment.
  struct Setting {
    let scope: String
    /// From the root of the work tree, unless it is absolute.
    let file: String?
    let key: String
    /// Nil for a key with no `=`, which git takes for true.
    let value: String?
  }

  /// Every setting, in the order in which git reads them.
  struct Listing {
    private(set) var settings: [Setting] = []

    static func command(in directory: FilePath, environment: Environment) -> Subprocess {
      let arguments = ["git", "-C", directory.string, "config", "--list", "--show-scope", "--show-origin", "-z"]
      return Subprocess(arguments, environment: environment)
    }

    /// Reads what the command printed: a scope, an origin and a setting in turn. A line break parts a key from its value.
    init(_ result: Subprocess.Result) throws {
      guard result.succeeded else { throw GitError(operation: "git config", message: result.complaint) }
      var fields = result.output.split(separator: .nul)[...]
      while let scope = fields.popFirst(), let origin = fields.popFirst(), let setting = fields.popFirst() {
        let (key, value) = setting.parted(at: .lineFeed)
        let file = origin.starts(with: "file:".utf8) ? origin.dropFirst("file:".count).utf8Text : nil
        settings.append(Setting(scope: scope.utf8Text, file: file, key: key.utf8Text, value: value?.utf8Text))
      }
    }
  }
}
