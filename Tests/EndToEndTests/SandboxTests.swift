import TestSupport
import Testing

/// The helpers must not let a check pass on something that is missing or that went by too quickly.
@Suite struct SandboxTests {
  @Test func aMissingFolderIsNeitherAFailedCommandNorAnAbsentFile() throws {
    let missing = try Sandbox().top["missing"]
    #expect(throws: Folder.Failure.self) { try missing.attempt("true") }
    #expect(throws: Folder.Failure.self) { try missing.has("file") }
  }

  @Test func aFrameIsSeenEvenIfTheNextHasAlreadyArrived() throws {
    let top = try Sandbox().top
    let frames = ["Notice", "Later!"].map { "\u{1B}[?2026h\u{1B}[1;1H\($0)\u{1B}[?2026l" }
    try top.write("frames", frames.joined())
    let terminal = try PseudoTerminal("cat frames", in: top)
    try terminal.find("Notice")
    #expect(try terminal.exitStatus() == 0)
    #expect(terminal.text.hasPrefix("Later!"))
  }
}
