import Platform
import TestSupport
import Testing

/// Awkward input through the real program, with its memory capped where the system can do that.
@Suite struct LimitTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().tracker(tasks: ["One"]) }

  private func appendDescription(_ description: String) throws {
    let path = ".transit/tasks/T-1-one.md"
    try repo.write(path, repo.read(path) + description + "\n")
  }

  private func capped(_ command: String) throws -> Subprocess.Result {
    try repo.attempt("sh", "-c", "ulimit -v 1000000 2> /dev/null; transit \(command)")
  }

  private func intent(_ name: String, _ fields: String) throws -> Subprocess.Result {
    try repo.with(input: #"{"task": {"displayId": 1}, \#(fields)}"#.utf8).attempt("transit", "intent", name, "-")
  }

  private func jsonList(_ numbers: ClosedRange<Int>, _ text: (Int) -> String) -> String {
    "[" + numbers.map { "\"\(text($0))\"" }.joined(separator: ",") + "]"
  }

  @Test(arguments: ["show 1", "show 1 --json", "board --html ../board.html", "check 1 --all"])
  func aMuchUsedLinkDefinitionFitsInMemory(command: String) throws {
    let definition = "[a]: https://" + String(repeating: "u", count: 100_000)
    try appendDescription("- [ ] Item\n\n\(definition)\n\n" + String(repeating: "[a]\n\n", count: 20_000))
    #expect(try capped(command).status == 0)
  }

  @Test(arguments: ["numbers", "numbers.json"]) func aHugeArrayIsRefused(name: String) throws {
    try repo.sandbox.top.write(name, "[" + String(repeating: "0,", count: 6_000_000) + "0]")
    let result = try capped("import ../\(name)")
    #expect(result.status == 1)
    #expect(result.errorText.contains("Nothing was imported."))
  }

  @Test func aChecklistThatCannotBeReadSaysSo() throws {
    try appendDescription("- [ ] Item\n\n" + String(repeating: "> ", count: 201) + "Deep")
    let files = try repo.trackerFiles()
    #expect(try repo.transit("show", "1").text.contains("shown as typed"))
    #expect(try repo.transit("show", "1", "--json").errorText.contains("checklist of T-1 cannot be read"))
    #expect(try repo.transit("intent", "get-task", #"{"task": {"displayId": 1}}"#).text.contains("cannot be read"))
    #expect(try repo.failure("check", "1", "1").code == "INVALID_FILE")
    #expect(try repo.failure("check", "1", "--add", "New").code == "INVALID_FILE")
    #expect(try repo.trackerFiles() == files)
  }

  @Test func oneRequestAddsAndTicksThousandsOfItems() throws {
    let added = jsonList(1...3000) { "Item \($0) of many" }
    let ticked = jsonList(1...2000) { "item \($0) OF MANY" }
    #expect(try intent("update-checklist", #""add": \#(added), "check": \#(ticked)"#).succeeded)
    #expect(try repo.transit("check", "1", "3000 of").text.contains("[x] Item 3000 of many (2001 of 3000 done)"))

    let parts = jsonList(1...1001) { "Item \($0) of" }
    #expect(try intent("update-checklist", #""uncheck": \#(parts)"#).text.contains("More than 1000 items"))
  }

  @Test(arguments: ["tags: [old]", "tags:\n  - old"]) func oneRequestReplacesHundredsOfTags(start: String) throws {
    try repo.replace("name: One\n", with: "name: One\n\(start)\n", in: ".transit/tasks/T-1-one.md")
    for numbers in [1...300, 250...260] {
      #expect(try intent("update-task", #""tags": \#(jsonList(numbers) { "t\($0)" })"#).succeeded)
      #expect(try repo.task("1").tags == numbers.map { "t\($0)" })
    }
  }

  @Test func oneRequestSetsThousandsOfMetadataKeys() throws {
    for (keys, value) in [(0..<2000, "\"first\""), (1000..<3000, "\"second\""), (0..<500, "null")] {
      let pairs = keys.map { "\"k\($0)\": \(value)" }.joined(separator: ", ")
      try repo.transit("intent", "update-metadata", #"{"task": {"displayId": 1}, "metadata": {\#(pairs)}}"#)
    }
    var expected: [String: String] = [:]
    for number in 500..<1000 { expected["k\(number)"] = "first" }
    for number in 1000..<3000 { expected["k\(number)"] = "second" }
    #expect(try repo.task("1").metadata == expected)
  }

  @Test func aCommitWithAHugeSubjectIsFolded() throws {
    try repo.write("../message", "Closes T-1 " + String(repeating: "word ", count: 40_000))
    try repo.git("commit", "-q", "--allow-empty", "-F", "../message")
    #expect(try repo.git("show", "HEAD:.transit/tasks/T-1-one.md").contains("status: done"))
  }

  @Test func aSearchHasALimitOnItsDifferentWords() throws {
    #expect(try repo.run(["transit", "search"] + Array(repeating: "one", count: 1001)).text.contains("T-1"))
    #expect(try repo.failure(["search"] + (0...1000).map { "w\($0)" }).code == "INVALID_INPUT")
  }
}
