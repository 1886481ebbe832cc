import Testing
import TransitModel

@testable import TransitStore

@Suite struct CanonicalParserTests {
  @Test(arguments: [
    ("name", "Fix it"), ("status", "in-progress"), ("type", "bug"), ("project", "Web"), ("due", "2027-01-15"),
    ("priority", "high"), ("assignee", "ann"), ("milestone", "v2"), ("parent", "T-1 (0000000a)"),
  ])
  func blanksAroundAValueAreReadAsLibyamlReadsThem(key: String, value: String) throws {
    let plain = file(with: key, spelled: value)
    #expect(plain.withUnsafeBytes(CanonicalParser.values) == TaskFile(bytes: plain).values)

    for spelling in ["\" \(value)\"", "\"\(value) \"", "\(value)\u{A0}", "\u{A0}\(value)"] {
      let padded = file(with: key, spelled: spelling)
      guard let quick = padded.withUnsafeBytes(CanonicalParser.values) else { continue }
      #expect(quick == TaskFile(bytes: padded).values, "\(spelling)")
    }
  }

  /// A file with this key, and with the status that every file needs, in the order in which Transit writes them.
  private func file(with key: String, spelled value: String) -> [UInt8] {
    let line = "\(key): \(value)\n"
    let status = "status: idea\n"
    let frontmatter =
      switch key {
      case "name": line + status
      case "status": line
      default: status + line
      }
    return Array("---\n\(frontmatter)---\n".utf8)
  }
}
