import Platform
import UnicodeText

/// The text of a hook file, with or without Transit's block in it.
struct HookScript {
  let bytes: [UInt8]

  private static let opening = Array("# >>> transit >>>\n".utf8)
  private static let closing = Array("# <<< transit <<<\n".utf8)

  private var firstLine: ArraySlice<UInt8> { bytes.prefix { $0 != UInt8(ascii: "\n") } }

  private var blockRange: Range<Int>? {
    guard let start = bytes.firstRange(of: Self.opening)?.lowerBound,
      let end = bytes[start...].firstRange(of: Self.closing)
    else { return nil }
    return start..<end.upperBound
  }

  var hasBlock: Bool { blockRange != nil }

  func mentions(_ text: String) -> Bool { bytes.withUnsafeBytes { $0.offset(of: Array(text.utf8)) != nil } }

  /// Whether the text runs the hook, by Transit's block or by a line that the user added.
  func calls(_ hook: Hook) -> Bool {
    ["transit", "\"$transit_program\""].contains { mentions("\($0) hook \(hook.rawValue)") }
  }

  /// Whether a POSIX shell runs the file, so that the block can go after its first line.
  var isShell: Bool {
    guard firstLine.starts(with: "#!".utf8), firstLine.count < bytes.count else { return false }
    let programs = String(decoding: firstLine.dropFirst(2), as: UTF8.self).split(separator: " ").map {
      FilePath(String($0)).name
    }
    return ["sh", "bash", "dash", "ash", "ksh", "zsh"].contains(programs.first { $0 != "env" })
  }

  /// The script with the hook's current block in place of any older one, else right after the first line.
  ///
  /// There it runs before the script can `exec` or `exit`, and the script keeps its name, folder and standard input.
  func adding(_ hook: Hook) -> HookScript {
    var new = bytes
    let secondLine = firstLine.count + 1
    new.replaceSubrange(blockRange ?? secondLine..<secondLine, with: hook.block)
    return HookScript(bytes: new)
  }

  /// The script as it was before the block was added.
  var removingBlock: HookScript {
    var new = bytes
    if let blockRange { new.removeSubrange(blockRange) }
    return HookScript(bytes: new)
  }

  /// Whether nothing is left but what Transit writes around its block.
  func isOnlyFrame(of hook: Hook) -> Bool {
    [HookScript(bytes: hook.script), .chaining(hook)].contains { $0.removingBlock.bytes == removingBlock.bytes }
  }

  /// A configuration that makes lefthook run these hooks before its other commands.
  static func lefthookConfig(for hooks: [Hook]) -> HookScript {
    let entries = hooks.map {
      "\($0.rawValue):\n  commands:\n    transit:\n      priority: 1\n      run: '\($0.line)'\n"
    }
    return HookScript(bytes: opening + entries.joined().utf8 + closing)
  }

  /// The folder in the git directory that takes hooks which are not shell scripts.
  static let asideFolder = "hooks-before-transit"

  /// A hook that runs Transit's and then the one that was set aside.
  static func chaining(_ hook: Hook) -> HookScript {
    let chain = """
      earlier="$(git rev-parse --git-common-dir)/\(asideFolder)/\(hook.rawValue)"
      [ ! -x "$earlier" ] || exec "$earlier" "$@"

      """
    return HookScript(bytes: hook.script + chain.utf8)
  }
}
