import Testing
import TransitModel
import TransitStore

@Suite struct EditingTests {
  /// Edits a file that has this frontmatter, and returns the frontmatter afterwards.
  private func edited(_ frontmatter: String, _ change: (inout TaskEdit) -> Void) throws -> String {
    let opening = "---\n"
    let closing = "\n---\n"
    let text = try TaskFile(opening + frontmatter + closing).applying(change).text
    return String(text.dropFirst(opening.count).dropLast(closing.count))
  }

  @Test func aValueChangesAndItsQuotingAndCommentStay() throws {
    #expect(try edited("Type:   'bug'  # why") { $0.type = .chore } == "Type:   'chore'  # why")
    #expect(try edited("type: bug #why") { $0.type = .chore } == "type: chore #why")
    #expect(try edited("title: fix #12 # reword") { $0.name = "no" } == "title: \"no\" # reword")
    #expect(try edited("name: |\n  Old\n\n# next\nx: 1") { $0.name = "New" } == "name: New\n\n# next\nx: 1")
    #expect(
      try edited("due: # none yet") { $0.due = Day(year: 2027, month: 1, day: 2).map { .set($0) } }
        == "due: 2027-01-02 # none yet")
    #expect(try edited("{name: a, x: [1]}") { $0.type = .bug } == "{name: a, type: bug, x: [1]}")
  }

  @Test func removingAKeyKeepsItsComment() throws {
    #expect(try edited("name: a\ndue: 2027-01-02 # firm\nx: 1") { $0.due = .clear } == "name: a\n# firm\nx: 1")
  }

  @Test func tagsChangeItemByItem() throws {
    func swap(_ edit: inout TaskEdit) {
      edit.tagsToAdd = ["c: d"]
      edit.tagsToRemove = ["a"]
    }
    #expect(try edited("tags: [ a, 'b' ] # t", swap) == "tags: [ 'b', \"c: d\" ] # t")
    #expect(
      try edited("tags:\n    - a\n    # keep\n    - b # why\nx: 1", swap)
        == "tags:\n    # keep\n    - b # why\n    - \"c: d\"\nx: 1")
    #expect(try edited("tags: a, @b", swap) == "tags: [\"@b\", \"c: d\"]")
    #expect(try edited("x: 1\ntags:\n- a") { $0.tagsToRemove = ["a"] } == "x: 1")
  }

  @Test func metadataChangesKeyByKey() throws {
    func swap(_ edit: inout TaskEdit) {
      edit.metadataToSet = ["b": "1.10", "c": "x"]
      edit.metadataToRemove = ["a"]
    }
    #expect(
      try edited("metadata:\n\ta: 1\n\tb: 2 # why\n# end", swap) == "metadata:\n\tb: \"1.10\" # why\n\tc: x\n# end")
    #expect(try edited("metadata: {a: 1}", swap) == "metadata: {b: \"1.10\", c: x}")
    #expect(try edited("metadata: # facts\nx: 1", swap) == "metadata: # facts\n  b: \"1.10\"\n  c: x\nx: 1")
  }

  @Test func theFieldThatWasWrongCanBeSetAndNoOtherIsTouched() throws {
    #expect(try edited("type: epic\ndue: soon") { $0.type = .bug } == "type: bug\ndue: soon")
    #expect(try edited("type: epic\ndue: soon") { $0.due = .clear } == "type: epic")
    #expect(try edited("type: bug\nx: 1\ntype: chore") { $0.type = .research } == "type: research\nx: 1")
    #expect(try edited("name: a\ntype:bug\nstray") { $0.type = .bug } == "name: a\ntype: bug\nstray")
  }

  @Test func whatCannotBeUnderstoodIsNotOverwritten() {
    #expect(throws: TransitError.self) { try edited("tags: [a, b") { $0.tagsToAdd = ["c"] } }
    #expect(throws: TransitError.self) { try edited("metadata: text") { $0.metadataToSet = ["a": "b"] } }
    #expect(throws: TransitError.self) { try edited("name: &n a\nproject: *n") { $0.name = "b" } }
    #expect(throws: TransitError.self) {
      try edited("<<<<<<< a\ntype: bug\n=======\ntype: chore\n>>>>>>> b") { $0.name = "b" }
    }
  }

  @Test func aFileWithoutFrontmatterGainsOneAndKeepsItsText() throws {
    #expect(
      try TaskFile("\u{FEFF}# Title\r\nText").applying { $0.type = .bug }.text
        == "\u{FEFF}---\r\ntype: bug\r\n---\r\n# Title\r\nText")
  }

  @Test func anEditPastALimitIsRefused() {
    let file = TaskFile(Fixture.clean)
    #expect(throws: TransitError.self) { try file.applying { $0.description = String(repeating: "x", count: 4 << 20) } }
    #expect(throws: TransitError.self) {
      try file.applying { $0.metadataToSet = ["k": String(repeating: "x", count: 64 << 10)] }
    }
  }

  @Test func wronglyIndentedKeysAreNotSwallowedByTheKeyAbove() throws {
    let file = TaskFile("---\nstatus: idea\n type: bug\n  owner: sam\n---\n")
    #expect(file.status == .idea)
    #expect(file.type == nil)
    #expect(file.problems.map(\.line) == [3, 4])
    #expect(try edited("name: a\n type: bug\n  owner: sam") { $0.name = "b" } == "name: b\n type: bug\n  owner: sam")
    #expect(throws: TransitError.self) { try edited("due:\n type: bug") { $0.due = .clear } }
    #expect(throws: TransitError.self) { try edited("name:\n    a: b\n  c: d") { $0.name = "b" } }
  }

  @Test func tagsAreTheSameInAnyCaseAndWithAHash() throws {
    #expect(try edited("tags: [Auth, b]") { $0.tagsToAdd = ["auth"] } == "tags: [Auth, b]")
    #expect(try edited("tags: [Auth, b]") { $0.tagsToRemove = ["#auth"] } == "tags: [b]")
    let respelled = try edited("tags: [Auth]") { edit in
      edit.tagsToRemove = ["Auth"]
      edit.tagsToAdd = ["auth"]
    }
    #expect(respelled == "tags: [auth]")
  }
}
