import Terminal
import Testing

@Suite struct CanvasTests {
  @Test func drawingOverHalfAWideCharacterBlanksTheOtherHalf() {
    var canvas = Canvas(width: 7, height: 1)
    canvas.draw("日本語語", x: 0, y: 0)
    canvas.draw("ab", x: 1, y: 0)
    #expect(canvas.text == " ab 語")
  }
}
