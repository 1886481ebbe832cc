import TransitModel
import TransitStore

enum Fixture {
  static let clean = """
    ---
    id: 3f9a1c2e-7b1d-4c55-9a0e-2d6f0c8b7e41
    displayId: 42
    name: Fix login redirect
    status: in-progress
    type: documentation
    project: web
    tags: [auth, web]
    due: 2027-01-15
    creationDate: 2026-12-01T09:00:00Z
    lastStatusChangeDate: 2026-12-02T10:30:00Z
    modificationDate: 2026-12-02T10:30:00.123Z
    metadata:
      git.branch: fix/login
      ci.run: "007"
    ---
    The body.

    - [ ] An item

    """

  /// The start of 2030, which is later than every date in the clean file.
  static let now = Timestamp(seconds: 1_893_456_000)
}

extension TaskFile {
  init(bytes: [UInt8]) { self.init(Document(bytes), path: ".transit/tasks/a-file.md", zone: .utc) }

  init(_ text: String) { self.init(bytes: Array(text.utf8)) }

  /// The clean file with one piece of it typed differently.
  init(replacing old: String, with new: String) {
    precondition(Fixture.clean.contains(old))
    self.init(Fixture.clean.replacing(old, with: new, maxReplacements: 1))
  }

  var text: String { String(decoding: document.bytes, as: UTF8.self) }

  func applying(_ change: (inout TaskEdit) -> Void) throws -> TaskFile {
    var edit = TaskEdit()
    change(&edit)
    return try applying(edit, at: Fixture.now)
  }
}
