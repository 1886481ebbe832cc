import Testing
import TransitModel

@Suite struct CommitMessageTests {
  @Test(arguments: [
    ("Closes T-1", ["T-1"]), ("Mend it, closes t-1.", ["T-1"]), ("FIXED: T-7", ["T-7"]), ("(resolves T-3)", ["T-3"]),
    ("Closes T-1, T-2 and T-3", ["T-1", "T-2", "T-3"]), ("Close T-1, T-2, and T-3", ["T-1", "T-2", "T-3"]),
    ("Work\n\nfix T-1\nResolved T-2, T-1", ["T-1", "T-2"]),
    ("Work\n\nThis change closes\nT-4 and\nT-5", ["T-4", "T-5"]),
    ("Fixes 3F9A1C2E", ["3f9a1c2e"]), ("Fixes T-1, refs T-2", ["T-1"]), ("Fixes T-1\nT-2 is next", ["T-1"]),
    ("Not a feature. Fixes T-1", ["T-1"]), ("Why not\n\nFixes T-1", ["T-1"]), ("Work\r\n\r\nCloses T-1\r\n", ["T-1"]),
    ("Does not fix T-1 but fixes T-2", ["T-2"]), ("Revert \"Closes T-1\"\n\nCloses T-2", ["T-2"]),
  ])
  func closing(message: String, references: [String]) {
    #expect(CommitMessage(message).closes.map(\.description) == references)
  }

  @Test(arguments: [
    "T-42", "Refs T-42", "fix(T-42): typo", "Closes UT-42", "Closes T-42x", "Closes #42", "Closes 42", "Closes T-4.2",
    "does not fix T-42", "doesn't fix T-42", "doesn’t yet fully close T-42", "partially fixes T-42",
    "This does not\nfix T-42",
    "Revert \"Closes T-42\"", "fixup! Closes T-42", "squash! Closes T-42", "prefixes T-42", "Fix the T-42 thing",
    "hot-fix T-42",
    "Fix\n\nT-42 stays open", "Merge branch 'fix/T-42-login'", "Merge branch 'fix-T-42'", "Closes T-42-login",
    "Does not close or fix T-42", "Doesn't really seem to fix T-42",
  ])
  func closingNothing(message: String) { #expect(CommitMessage(message).closes.isEmpty) }

  @Test func mentionsLinkWithoutClosing() {
    #expect(CommitMessage("fix(T-42): see T-7, not UT-8 or T-9x").mentions == [.number(42), .number(7)])
  }
}
