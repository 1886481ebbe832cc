import TransitKit

/// The manual page in roff, laid out from the table of commands.
enum ManPage {
  static var text: String {
    var lines = [
      #".TH TRANSIT 1 "" "Transit \#(Release.version)" "User Commands""#, ".nh", ".ad l", ".SH NAME",
      #"transit \- a task tracker that lives in your git repository"#,
      ".SH SYNOPSIS", #"\fBtransit\fR [\fICOMMAND\fR] [\fIOPTIONS\fR]"#, ".SH DESCRIPTION",
      escaped(HelpPage.introduction),
    ]
    lines +=
      example(HelpPage.story) + [".PP", escaped(HelpPage.references), ".SH OPTIONS", "Every command takes these."]
      + options(Option.global)
    for group in Command.Group.allCases {
      lines.append(".SH \(escaped(group.rawValue.uppercased()))")
      for command in Command.all where command.group == group {
        lines +=
          [".SS \(escaped(command.usage))", escaped(command.explanation)] + options(command.options)
          + example(command.exampleLines)
      }
    }
    lines += [".SH EXIT STATUS", "0 on success, 1 on failure, and 2 on wrong usage.", ".SH ENVIRONMENT"]
    lines += list([
      ("NO_COLOR, TERM=dumb", "Turn colour off."), ("COLUMNS", "The width to fit on a terminal."),
      ("GIT_EDITOR, GIT_PAGER", "As for git."),
      ("TRANSIT_NOW", "A date at which to stop the clock."),
    ])
    lines +=
      [".SH FILES"]
      + list([
        (".transit/", "The tasks, projects and comments. Its README.md describes them."),
        (".git/transit/", "This clone's journal and caches."),
      ])
    return (lines + [".SH SEE ALSO", ".BR git (1)"]).map { $0 + "\n" }.joined()
  }

  private static func options(_ options: [Option]) -> [String] { list(options.map { ($0.usage, $0.help) }) }

  private static func list(_ pairs: [(String, String)]) -> [String] {
    pairs.flatMap { [".TP", #"\fB\#(escaped($0))\fR"#, escaped($1)] }
  }

  private static func example(_ lines: [String]) -> [String] {
    [".PP", ".RS 4", ".nf"] + lines.map(escaped) + [".fi", ".RE"]
  }

  /// Left alone, roff would turn dashes and quotes into ones that cannot be pasted, and run a line that starts with a dot.
  private static func escaped(_ text: String) -> String {
    let escapes: [Character: String] = [
      "\\": #"\e"#, "-": #"\-"#, "'": #"\(aq"#, "\"": #"\(dq"#, "`": #"\(ga"#, "~": #"\(ti"#,
    ]
    return (text.hasPrefix(".") ? #"\&"# : "") + text.map { escapes[$0] ?? String($0) }.joined()
  }
}
