import Terminal
import Testing

@Suite struct InputTests {
  private static let samples: [(sent: String, meaning: Input)] = [
    ("é", .key("é")),
    ("\u{1B}[1;2D", .key(.shiftArrow(.left))),
    ("\u{1B}OA", .key(.arrow(.up))),
    ("\u{1B}[<32;5;2M", .mouse(.drag, Point(x: 4, y: 1))),
    ("\u{1B}[200~a\r\nq\u{1B}[201~", .paste("a\nq")),
    ("\u{1B}]11;rgb:ffff/8080/0000\u{1B}\\", .background(0xFF8000)),
    // The second sequence breaks into the first, which is dropped.
    ("\u{1B}[1\u{1B}[I", .focused),
  ]

  @Test func inputIsTheSameWhereverItIsSplit() {
    let bytes = Self.samples.flatMap(\.sent.utf8)
    for cut in bytes.indices {
      var decoder = InputDecoder()
      let beforeCut = decoder.decode(Array(bytes[..<cut]))
      let afterCut = decoder.decode(Array(bytes[cut...]))
      #expect(beforeCut + afterCut == Self.samples.map(\.meaning))
    }
  }

  @Test func aFieldEditsByCharacterAndWord() {
    var field = TextField("one 日本語 three")
    let keys: [Key] = [.control("w"), .backspace, .wordArrow(.left), .delete, "e", "\u{301}", .arrow(.left), "x"]
    for key in keys { _ = field.handle(key, width: 80) }
    #expect(field.text == "one xé本語")

    let layout = field.layout(width: 8)
    #expect(layout.rows == ["one ", "xé本語"])
    #expect(layout.cursor == Point(x: 1, y: 1))
  }
}
