import TestSupport
import Testing
import TransitModel
import UnicodeText

@Suite struct NamingTests {
  @Test func aUUIDHasOnlyHexDigits() {
    let characters = (UInt8(0)...127).map { String(Unicode.Scalar($0)) }
    let accepted = characters.filter { UniqueID($0 + "f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41") != nil }
    #expect(accepted.joined() == "0123456789ABCDEFabcdef")
  }

  /// The expected values come from Python's `uuid.uuid5(uuid.NAMESPACE_URL, …)`. Clones rely on them never changing.
  @Test func derivedIDsAreVersionFiveUUIDs() {
    #expect(UniqueID.project(stem: "web").description == "cc73bf84-f1b4-577c-946d-464c180723ed")
    #expect(
      UniqueID.task(path: ".transit/tasks/cafe\u{301}.md", name: String(repeating: "Long name ", count: 9)).description
        == "e023b288-455f-511e-96da-5f667953327f")
    #expect(
      UniqueID.project(stem: "web").copy(at: ".transit/tasks/b.md").description
        == "bfaf9d8f-6196-5881-9a6b-ad3b5cbfa3b8")
  }

  @Test func idsRoundTrip() {
    let id = UniqueID.random()
    #expect(UniqueID(id.description.uppercased()) == id)
    #expect(UniqueID("3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e4g") == nil)
  }

  @Test(arguments: [
    ("Fix login redirect", "fix-login-redirect"), ("It's a/b: <c>?", "its-a-b-c"),
    ("Cafe\u{301} Привет 日本語", "café-привет-日本語"),
    ("🚀", "task"), ("../../etc", "etc"), ("CON", "con-task"),
  ])
  func slugs(name: String, slug: String) {
    #expect(Array(Slug.make(from: name, fallback: "task").utf8) == Array(slug.utf8))
  }

  @Test func anySlugIsALegalFileName() {
    var random = SeededRandom(seed: 1)
    for _ in 0..<500 {
      let name = (0..<random.number(1...9)).map { _ in random.awkwardText() }.joined()
      let slug = Slug.make(from: name, fallback: "task")
      #expect((1...60).contains(slug.utf8.count))
      #expect(Array(slug.utf8) == Array(slug.composed.utf8))
      #expect(!slug.unicodeScalars.contains { $0.isUnprintable })
      #expect(!slug.unicodeScalars.contains { #"<>:"/\|?*. "#.unicodeScalars.contains($0) })
    }
  }
}
