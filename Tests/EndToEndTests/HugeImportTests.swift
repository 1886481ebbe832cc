import TestSupport
import Testing
import TransitKit

/// Imports that pass a limit at its real size are refused, and change nothing.
@Suite struct HugeImportTests {
  private let repo: Folder

  init() throws { repo = try Sandbox().tracker() }

  private func refusal(of text: String) throws -> String {
    let before = try repo.trackerFiles()
    try repo.sandbox.top.write("input", text)
    let failure = try repo.failure("import", "../input")
    #expect(failure.status == 1)
    #expect(try repo.trackerFiles() == before)
    return failure.hint
  }

  private func repeated(_ unit: String, _ count: Int) -> String { String(repeating: unit, count: count) }

  @Test(arguments: [#"{"id": "a", "title": "§"}"#, "name,status\nA,§\n", "(A) Call\n(B) Write\n§", "- [ ] §"])
  func oneHugeValueIsRefused(form: String) throws {
    // The huge value goes where the form has "§".
    let parts = form.split(separator: "§", omittingEmptySubsequences: false)
    let text = parts.joined(separator: repeated("a", Limits.importedValueBytes + 1))
    #expect(try refusal(of: text).contains("longer than 8 MiB"))
  }

  @Test func aLongSharedTextIsNotCopiedWithoutEnd() throws {
    let long = repeated("a", 200_000)
    let labels =
      #"{"labels": [{"id": "l", "name": "\#(long)"}], "cards": [{"idLabels": [\#(repeated(#""l","#, 9999))"l"]}]}"#
    #expect(try refusal(of: labels).contains("copied too many times"))
    #expect(try refusal(of: "## \(long)\n" + repeated("- [ ] A\n", 5000)).contains("copied too many times"))

    let cards =
      #"{"actions": [{"data": {"card": {"id": "c"}}}], "cards": [\#(repeated(#"{"id": "c"},"#, 100)){"id": "c"}]}"#
    #expect(try refusal(of: cards).contains("More than 100 cards"))
  }
}
