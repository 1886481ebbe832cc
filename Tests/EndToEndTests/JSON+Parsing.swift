import JSONText

extension JSON {
  init(parsing text: some StringProtocol) throws { self = try JSONParser(Array(text.utf8), maximumDepth: 64).value() }
}
