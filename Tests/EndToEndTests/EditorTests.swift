import TestSupport
import Testing

@Suite struct EditorTests {
  private let repo: Folder
  private let path = ".transit/tasks/T-1-one.md"

  init() throws { repo = try Sandbox().tracker(tasks: ["One"]) }

  /// The repository, with an editor that runs `script` on the file in `$1`.
  ///
  /// The script may call `change EXPRESSION FILE`, which edits the file in place with sed.
  private func editing(_ script: String) throws -> Folder {
    let editor = """
      #!/bin/sh
      change() { sed "$1" "$2" > ../saved && cat ../saved > "$2"; }
      \(script)

      """
    try repo.sandbox.top.write("bin/editor", editor, executable: true)
    return repo.with(["GIT_EDITOR": "editor"])
  }

  @Test func whatIsSavedIsStampedAndCanBeUndone() throws {
    #expect(try repo.transit("edit", "1").text == "T-1 unchanged  One\n")
    #expect(try repo.status().isEmpty)
    #expect(try editing(#"change s/idea/done/ "$1""#).transit("edit", "1").text == "T-1 idea → done  One\n")
    #expect(try repo.read(path).contains("completionDate"))
    try repo.transit("undo")
    #expect(try repo.task("1").status == "idea")
    #expect(try !repo.read(path).contains("completionDate"))
  }

  @Test func typedTextIsKeptEvenWithAProblem() throws {
    let failure = try editing(#"change s/idea/someday/ "$1"; echo Precious >> "$1""#).failure("edit", "1")
    #expect(failure.code == "INVALID_FILE")
    #expect(failure.hint.contains("\(path):5"))
    #expect(try repo.read(path).contains("status: someday"))
    #expect(try repo.task("1").description == "Precious")
    #expect(try editing(#"echo More >> "$1"; exit 1"#).failure("edit", "1").status == 1)
    #expect(try repo.read(path).contains("More"))
  }

  @Test(.enabled(if: Machine.hasScript, "needs util-linux's script")) func aTerminalOffersToReopen() throws {
    let editor = try editing(#"change 's/someday/spec/;s/idea/someday/' "$1""#)
    #expect(try editor.with(input: "y\n".utf8).onTerminal("transit edit 1").contains("Edit it again?"))
    #expect(try repo.task("1").status == "spec")
  }

  @Test func aCommandRunWhileTheEditorIsOpenSurvivesTheSave() throws {
    try editing(#"sed s/One/Typed/ "$1" > ../buffer; transit start 1; cat ../buffer > "$1""#).transit("edit", "1")
    let task = try repo.task("1")
    #expect(task.name == "Typed")
    #expect(task.status == "in-progress")
  }
}
