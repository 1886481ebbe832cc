import JSONText
import TransitKit

/// Transit's entry in `.mcp.json`. An entry of that name which the user has changed is theirs, and counts as installed.
struct ServerEntry: AgentEntry {
  private static let serversKey = "mcpServers"
  private static let name = "transit"
  private static let member = #""transit": {"command": "transit", "args": ["mcp"]}"#
  /// The list of servers as Transit adds it. In this very spelling it is removed again too.
  private static let ownServers = #""mcpServers": {\#(member)}"#
  private static let ownFile = Array("{\n  \(ownServers)\n}\n".utf8)
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  func state(in text: [UInt8]) throws(TransitError) -> AgentSetup.State {
    try Self.outlines(of: text)?.servers?[Self.name] == nil ? .missing : .installed
  }

  func adding(to text: [UInt8]) throws(TransitError) -> [UInt8] {
    guard let (root, servers) = try Self.outlines(of: text) else { return Self.ownFile }
    guard let servers else { return Self.inserting(Self.ownServers, into: root, of: text) }
    return servers[Self.name] == nil ? Self.inserting(Self.member, into: servers, of: text) : text
  }

  func removing(from text: [UInt8]) throws(TransitError) -> [UInt8] {
    if text == Self.ownFile { return [] }
    guard let (root, servers) = try Self.outlines(of: text), let servers, let entry = servers[Self.name] else {
      return text
    }
    if let list = root[Self.serversKey], text[list.range].elementsEqual(Self.ownServers.utf8) {
      return Self.removing(list, from: root, of: text)
    }
    return Self.removing(entry, from: servers, of: text)
  }

  /// A new member comes first, indented as the one that was first. In an empty object it has a space before it.
  private static func inserting(_ member: String, into object: JSONOutline, of text: [UInt8]) -> [UInt8] {
    let inside = object.range.lowerBound + 1
    guard let first = object.members.first else { return Array(text[..<inside] + " \(member)".utf8 + text[inside...]) }
    let start = first.range.lowerBound
    return Array(text[..<start] + "\(member),".utf8 + text[inside...])
  }

  private static func removing(_ member: JSONOutline.Member, from object: JSONOutline, of text: [UInt8]) -> [UInt8] {
    var removed = object.range.lowerBound + 1..<member.range.upperBound
    if let next = object.members.first(where: { $0.range.lowerBound > member.range.lowerBound }) {
      removed = member.range.lowerBound..<next.range.lowerBound
    } else if let previous = object.members.dropLast().last {
      removed = previous.range.upperBound..<member.range.upperBound
    }
    return Array(text[..<removed.lowerBound] + text[removed.upperBound...])
  }

  /// Nil for an empty file.
  private static func outlines(of text: [UInt8]) throws(TransitError) -> (root: JSONOutline, servers: JSONOutline?)? {
    guard text.contains(where: { $0 > UInt8(ascii: " ") }) else { return nil }
    let start = text.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    do {
      _ = try JSONParser(Array(text[start...]), maximumDepth: Limits.nesting).value()
    } catch {
      throw TransitError(.invalidFile, "It is not valid JSON. \(error)", fix: "Mend it, then try again.")
    }
    guard let root = JSONOutline(ofObjectAt: start, in: text) else {
      throw TransitError(.invalidFile, "It does not hold a JSON object.", fix: "Mend it, then try again.")
    }
    guard let list = root[serversKey] else { return (root, nil) }
    guard let servers = JSONOutline(ofObjectAt: list.value.lowerBound, in: text) else {
      throw TransitError(.invalidFile, "Its \(serversKey) is not an object.", fix: "Mend it, then try again.")
    }
    return (root, servers)
  }
}
