import TestSupport
import Testing

@Suite struct CompletionTests {
  private let repo: Folder

  init() throws {
    repo = try Sandbox().tracker(tasks: ["One", "Two"])
    try repo.shell("transit done 1 && transit edit 2 --tag 'long tag' && transit project add Mobile")
  }

  @Test func candidatesComeFromTheTableAndTheTracker() throws {
    let cases: [([String], [String])] = [
      (["sh"], ["show"]),
      (["project", ""], ["add", "archive", "edit", "list", "unarchive"]),
      (["help", "hooks", "u"], ["uninstall"]),
      (["show", ""], ["T-2"]),
      (["start", "t-1"], ["T-1"]),
      (["restore", ""], []),
      (["show", "1"], ["1"]),
      (["show", "1", ""], []),
      (["move", "2", "sp"], ["spec"]),
      (["add", "-p", ""], ["mobile", "web"]),
      (["list", "--status=ab"], ["--status=abandoned"]),
      (["list", "--du"], ["--due-before"]),
      (["add", "--", "--"], []),
      (["-C", "/", "show", ""], []),
    ]
    for (words, expected) in cases {
      let lines = try repo.run(["transit", "complete", "--"] + words).text.split(separator: "\n")
      // The first line says what kind of thing is completed. A tab parts a candidate from its note.
      let candidates = lines.dropFirst().map { line in String(line.prefix { $0 != "\t" }) }
      #expect(candidates == expected, "\(words)")
    }
  }

  @Test(
    arguments: [
      ("bash", "bash --norc", "source <(transit completions bash)"),
      ("zsh", "zsh -f", "autoload -U compinit; compinit -u -D; source <(transit completions zsh)"),
      ("fish", "fish --no-config --private", "transit completions fish | source"),
    ].filter { shell, _, _ in Machine.has(shell) })
  func tabCompletesInTheRealShell(name: String, command: String, setUp: String) throws {
    try repo.write("errands.txt", "Imported\n")
    let terminal = try PseudoTerminal(command, in: repo)
    try terminal.type("\(setUp); touch ../ready\n")
    try terminal.waitUntil("the set-up") { try repo.has("../ready") }
    try terminal.type("transit ed\tT\t--proj\tmo\t--untag lo\t--status=ready-for-r\t\n")
    try terminal.waitUntil("the edit") { try repo.task("2").status == "ready-for-review" }
    #expect(try repo.task("2").projectName == "Mobile")
    #expect(try repo.task("2").tags == [])
    try terminal.type("transit import err\t\n")
    try terminal.waitUntil("the import") { try repo.tasks().count == 3 }
  }

  @Test(.enabled(if: Machine.has("groff"), "needs groff")) func theManPageHasEveryCommand() throws {
    struct Row: Decodable { let usage: String }
    let page = try repo.shell("transit man-page | groff -man -Tascii -ww -P-cbou -rLL=200n")
    let rows = try repo.json([Row].self, "help")
    #expect(page.errorText.isEmpty)
    #expect(rows.count > 30)
    #expect(rows.allSatisfy { page.text.contains($0.usage) })
  }

  @Test(
    .enabled(if: Machine.has("bash"), "needs bash"),
    arguments: [
      #"--untag long\ t"#, #"--untag=long\ "#, #"--name A\ b\'s --untag lo"#,
      #"--name "A \" \b" --untag lo"#, #"--name 'A\' --untag lo"#, #"-d '' --untag lo"#,
      #"--untag "long t"#, #"--untag='lo"#, #"--untag l\on"#,
    ])
  func bashReadsBackslashesAndQuotesAsTheShellDoes(typed: String) throws {
    let terminal = try PseudoTerminal("bash --norc", in: repo)
    try terminal.type("source <(transit completions bash); touch ../ready\n")
    try terminal.waitUntil("the set-up") { try repo.has("../ready") }
    try terminal.type("transit edit 2 \(typed)\t\ntouch ../done\n")
    try terminal.waitUntil("the edit") { try repo.has("../done") }
    #expect(try repo.task("2").tags == [])
  }

  @Test func aBashWithoutCompoptCompletesPaths() throws {
    try repo.write("my plan.md", "- [ ] Three\n")
    let terminal = try PseudoTerminal("bash --norc", in: repo)
    try terminal.type("enable -n compopt; source <(transit completions bash); touch ../ready\n")
    try terminal.waitUntil("the set-up") { try repo.has("../ready") }
    try terminal.type("transit import my\t\ntouch ../done\n")
    try terminal.waitUntil("the import") { try repo.has("../done") }
    #expect(try repo.task("3").name == "Three")
  }
}
