import UnicodeText

/// A flag as the user typed it: `--flag`, `--flag=value`, `-f` or `-fvalue`.
struct TypedFlag {
  private let argument: String
  private let isLong: Bool
  private let spelling: String
  /// The value, if it is in the same argument.
  private let attachedValue: String?

  init(_ argument: String) {
    self.argument = argument
    isLong = argument.hasPrefix("--")
    let scalars = argument.unicodeScalars
    let name = isLong ? scalars.prefix { $0 != "=" } : scalars.prefix(2)
    spelling = String(name)
    let rest = scalars.dropFirst(name.count)
    attachedValue = rest.isEmpty ? nil : String(String.UnicodeScalarView(rest.trimmingPrefix(["="])))
  }

  /// The command's option, or the global one, that has this spelling.
  func option(of command: Command) throws(UsageError) -> Option {
    let known = command.options + Option.global
    if let option = known.option(spelled: spelling) { return option }
    let shown = isLong ? spelling : argument
    // `-json` is most likely `--json` with a dash missing.
    let meant = spelling.count > 2 ? spelling : "-" + argument
    throw UsageError(
      cause: "`transit \(command.name)` has no flag \(shown.quoted)." + meant.suggestion(among: known.map(\.spelling)),
      fix: "See `transit help \(command.name)`. Put `--` before text that starts with a dash.")
  }

  /// The flag's value, which is the next argument unless it is attached. It is empty for an option that takes none.
  func value(for option: Option, taking remaining: inout ArraySlice<String>) throws(UsageError) -> String {
    guard let placeholder = option.value else {
      guard attachedValue == nil else {
        throw UsageError(cause: "\(spelling) takes no value.", fix: "Write just \(spelling).")
      }
      return ""
    }
    if let attachedValue { return attachedValue }
    if let implied = option.impliedValue, !option.takesAsValue(remaining.first) { return implied }
    guard let value = remaining.popFirst() else {
      throw UsageError(cause: "\(spelling) needs a value.", fix: "Write \(spelling) \(placeholder.name).")
    }
    return value
  }
}
