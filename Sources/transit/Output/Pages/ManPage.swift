import TransitKit

/// The manual page in roff, laid out from the table of commands.
enum ManPage {
  static var text: String {
    let lines = introduction + Command.Group.allCases.flatMap(section) + reference
    return lines.joined(separator: "\n") + "\n"
  }

  private static var introduction: [String] {
    // Words are neither hyphenated nor justified.
    var lines = [#".TH TRANSIT 1 "" "Transit \#(Release.version)" "User Commands""#, ".nh", ".ad l"]
    lines += [".SH NAME", #"transit \- a task tracker that lives in your git repository"#]
    lines += [".SH SYNOPSIS", #"\fBtransit\fR [\fICOMMAND\fR] [\fIOPTIONS\fR]"#]
    lines += [".SH DESCRIPTION", escaped(HelpPage.introduction)]
    lines += example(HelpPage.firstSteps)
    lines += [".PP", escaped(HelpPage.references)]
    lines += [".SH OPTIONS", "Every command takes these."]
    lines += options(Option.global)
    return lines
  }

  private static func section(for group: Command.Group) -> [String] {
    var lines = [".SH \(escaped(group.rawValue.uppercased()))"]
    for command in Command.all where command.group == group {
      lines += [".SS \(escaped(command.usage))", escaped(command.explanation)]
      lines += options(command.options)
      lines += example(command.exampleLines)
    }
    return lines
  }

  private static var reference: [String] {
    var lines = [".SH EXIT STATUS", "0 on success, 1 on failure, and 2 on wrong usage."]
    lines.append(".SH ENVIRONMENT")
    lines += definition("NO_COLOR, TERM=dumb", "Turn colour off.")
    lines += definition("COLUMNS", "The width to fit on a terminal.")
    lines += definition("GIT_EDITOR, GIT_PAGER", "As for git.")
    lines += definition("TRANSIT_NOW", "A date at which to stop the clock.")
    lines.append(".SH FILES")
    lines += definition(".transit/", "The tasks, projects and comments. Its README.md describes them.")
    lines += definition(".git/transit/", "This clone's journal and caches.")
    lines += [".SH SEE ALSO", ".BR git (1)"]
    return lines
  }

  private static func options(_ options: [Option]) -> [String] { options.flatMap { definition($0.usage, $0.help) } }

  /// A term in bold, with its meaning indented.
  private static func definition(_ term: String, _ meaning: String) -> [String] {
    [".TP", #"\fB\#(escaped(term))\fR"#, escaped(meaning)]
  }

  /// Lines that are indented and never wrapped.
  private static func example(_ lines: [String]) -> [String] {
    [".PP", ".RS 4", ".nf"] + lines.map(escaped) + [".fi", ".RE"]
  }

  /// Left alone, roff would turn dashes and quotes into ones that cannot be pasted, and run a line that starts with a dot.
  private static func escaped(_ text: String) -> String {
    let escapes: [Character: String] = [
      "\\": #"\e"#, "-": #"\-"#, "'": #"\(aq"#, "\"": #"\(dq"#, "`": #"\(ga"#, "~": #"\(ti"#,
    ]
    let escaped = text.map { escapes[$0] ?? String($0) }.joined()
    return text.hasPrefix(".") ? #"\&"# + escaped : escaped
  }
}
