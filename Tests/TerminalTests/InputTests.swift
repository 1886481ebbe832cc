import Terminal
import Testing

@Suite struct InputTests {
  @Test func inputIsTheSameWhereverItIsSplit() {
    let bytes = Array(
      "é\u{1B}[1;2D\u{1B}OA\u{1B}[<32;5;2M\u{1B}[200~a\r\nq\u{1B}[201~\u{1B}]11;rgb:ffff/8080/0000\u{1B}\\\u{1B}[1\u{1B}[I"
        .utf8)
    let expected: [Input] = [
      .key("é"), .key(.shiftArrow(.left)), .key(.arrow(.up)), .mouse(.drag, Point(x: 4, y: 1)), .paste("a\nq"),
      .background(0xFF8000), .focused,
    ]
    for cut in bytes.indices {
      var decoder = InputDecoder()
      #expect(decoder.decode(Array(bytes[..<cut])) + decoder.decode(Array(bytes[cut...])) == expected)
    }
  }

  @Test func aFieldEditsByCharacterAndWord() {
    var field = TextField("one 日本語 three")
    for key in [.control("w"), .backspace, .wordArrow(.left), .delete, "e", "\u{301}", .arrow(.left), "x"] as [Key] {
      _ = field.handle(key, width: 80)
    }
    #expect(field.text == "one xé本語" && field.layout(width: 8).rows == ["one ", "xé本語"])
    #expect(field.layout(width: 8).cursor == Point(x: 1, y: 1))
  }

  @Test func drawingOverHalfAWideCharacterBlanksTheOtherHalf() {
    var canvas = Canvas(width: 7, height: 1)
    canvas.draw("日本語語", x: 0, y: 0)
    canvas.draw("ab", x: 1, y: 0)
    #expect(canvas.text == " ab 語")
  }

  @Test func aStyleUsesOnlyWhatTheTerminalHas() {
    let line = Line("x", Style(.rgb(0xFF8800), bold: true))
    let depths: [Palette.Depth] = [.trueColor, .twoFiftySix, .sixteen, .monochrome]
    #expect(
      depths.map { line.rendered(for: Palette($0)) }
        == ["1;38;2;255;136;0", "1;38;5;208", "1;33", "1"].map { "\u{1B}[\($0)mx\u{1B}[0m" })
  }
}
