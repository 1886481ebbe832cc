/// A git hook that Transit uses.
package enum Hook: String, CaseIterable, Sendable {
  case preCommit = "pre-commit"
  case postCommit = "post-commit"
  case prePush = "pre-push"
  case postMerge = "post-merge"

  /// The exit status by which pre-commit refuses. The script lets every other failure pass.
  package static let refusalStatus: Int32 = 3

  /// Set while Transit runs git itself, so that its hooks do not do the same work again.
  static let silencingVariable = "TRANSIT_SKIP_HOOKS"

  /// The script from `hooks/`.
  var script: [UInt8] {
    switch self {
    case .preCommit: PackageResources.pre_commit
    case .postCommit: PackageResources.post_commit
    case .prePush: PackageResources.pre_push
    case .postMerge: PackageResources.post_merge
    }
  }

  /// The script without its first line: a marked block that can stand in any shell script.
  var block: [UInt8] { Array(script.drop { $0 != UInt8(ascii: "\n") }.dropFirst()) }

  /// The one line that runs this hook, for a script or a hook manager that Transit must not edit.
  package var line: String {
    let call = "! command -v transit >/dev/null || transit hook \(rawValue) </dev/null"
    return call + (self == .preCommit ? " || test $? -ne \(Self.refusalStatus) || exit 1" : " || true")
  }

  /// The flag of `transit hook` that makes it do nothing if anything else calls the hook too.
  package static let fallbackFlag = "fallback"

  /// The arguments by which Transit's entry in git's configuration is known.
  var fallbackArguments: String { "hook \(rawValue) --\(Self.fallbackFlag)" }

  /// The command of that entry. git appends the hook's arguments to it, which `:` takes and ignores.
  var configuredCommand: String {
    let find = "transit_program=$(command -v transit || git config \(Settings.executableKey))"
    let call = "[ -x \"$transit_program\" ] && \"$transit_program\" \(fallbackArguments) </dev/null"
    let ending = self == .preCommit ? "[ $? -ne \(Self.refusalStatus) ] || exit 1; :" : ":"
    return "\(find); \(call); \(ending)"
  }
}
