import JSONText
import TestSupport
import Testing

@Suite struct JSONTests {
  private func parse(_ text: String) throws(JSONParser.Failure) -> JSON {
    try JSONParser(Array(text.utf8), maximumDepth: 64).value()
  }

  @Test func valuesAreReadAsWritten() throws {
    let text = #"{"a": [0, -12, 1.50, 2e3, 99999999999999999999, true, null, {}], "": "é\n\u001b\\\""}"#
    #expect(try parse(text).text == text)
    #expect(try parse(#""\ud83d\ude80 \ud83d \/""#).string == "🚀 \u{FFFD} /")
  }

  @Test(arguments: [
    "", "{", "[1,]", "{\"a\":1,}", "{a:1}", "01", "1.", "+1", "NaN", "'a'", "\"\n\"", "\"\\x\"", "\"\\u12\"", "1 2",
    "\"\\",
  ])
  func whatIsNotJSONIsRefused(text: String) {
    #expect(throws: JSONParser.Failure.self) { try parse(text) }
  }

  @Test func aFailureSaysWhere() throws {
    let missingComma = try #require(throws: JSONParser.Failure.self) { try parse("[\n \"é\" 2]") }
    #expect(missingComma.description.hasPrefix("At line 2, column 6"))

    let tooDeep = try #require(throws: JSONParser.Failure.self) { try parse(String(repeating: "[", count: 100_000)) }
    #expect(tooDeep.column == 65)
  }

  @Test func anyTextSurvivesARoundTrip() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<500 {
      let text = random.awkwardText()
      let readBack = try #require(try parse(JSON.string(text).text).string)
      // Strings would be equal even if their accents were composed differently.
      #expect(Array(readBack.utf8) == Array(text.utf8))
    }
  }
}
