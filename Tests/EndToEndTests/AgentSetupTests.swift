import JSONText
import TestSupport
import Testing

@Suite struct AgentSetupTests {
  private struct FileJSON: Decodable {
    let path: String
    let state: String
    let changed: Bool
  }

  private let repo: Folder

  init() throws { repo = try Sandbox().tracker() }

  private func states() throws -> [String] { try repo.json([FileJSON].self, "agents", "status").map(\.state) }

  @Test func newFilesComeAndGo() throws {
    #expect(try states() == ["missing", "missing"])
    #expect(try repo.json([FileJSON].self, "agents", "install").map(\.path) == ["AGENTS.md", ".mcp.json"])
    #expect(try repo.json([FileJSON].self, "agents", "install").map(\.changed) == [false, false])
    try repo.replace("transit prime", with: "transit begin", in: "AGENTS.md")
    #expect(try states() == ["outdated", "installed"])
    try repo.transit("agents", "install")
    #expect(try states() == ["installed", "installed"])
    try repo.transit("agents", "uninstall")
    #expect(try repo.status() == "")
  }

  @Test(arguments: ["# Rules\n", "No line end", "\u{FEFF}# Windows\r\n\r\ntext\r\n", "Blank lines\n\n\n"])
  func instructionsStayByteForByte(text: String) throws {
    try repo.write("CLAUDE.md", text)
    try repo.transit("agents", "install")
    #expect(try repo.bytes("CLAUDE.md").starts(with: text.utf8))
    #expect(try repo.read("CLAUDE.md").contains("transit prime"))
    try repo.transit("agents", "uninstall")
    #expect(try repo.bytes("CLAUDE.md") == Array(text.utf8))
  }

  @Test(arguments: [
    "{}", #"{"mcpServers":{}}"#, "{\r\n\t\"other\": [1.50, \"}\\\"\"]\r\n}\r\n", "{ \"mcpServers\": {\n } }",
    "{\n  \"a\": 1,\n  \"mcpServers\": {\n    \"db\": {\"args\": [\"{\"], \"n\": null}\n  }\n}\n",
  ])
  func otherServersStayByteForByte(text: String) throws {
    try repo.write(".mcp.json", text)
    try repo.transit("agents", "install")
    #expect(try JSON(parsing: repo.read(".mcp.json"))["mcpServers"]?["transit"]?["command"]?.string == "transit")
    try repo.transit("agents", "uninstall")
    #expect(try repo.read(".mcp.json") == text)
  }

  @Test func aLinkToTheSameFileGetsOneBlock() throws {
    try repo.shell("echo Rules > AGENTS.md; ln -s AGENTS.md CLAUDE.md; transit agents install; test -L CLAUDE.md")
    #expect(try repo.read("AGENTS.md").ranges(of: "transit:begin").count == 1)
  }

  @Test(arguments: [
    "echo '{oops' > .mcp.json", "echo '{\"mcpServers\": []}' > .mcp.json", "echo '<!-- transit:begin -->' > CLAUDE.md",
    "echo Mine > ../outside; ln -s ../outside CLAUDE.md",
  ])
  func aFileThatCannotTakeItStopsAll(setup: String) throws {
    try repo.shell(setup)
    #expect(try repo.failure("agents", "install").code == "INVALID_FILE")
    #expect(try !repo.has("AGENTS.md"))
  }
}
