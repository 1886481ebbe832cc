import Terminal
import TestSupport
import Testing
import TransitKit
import TransitPresentation
import UnicodeText

@testable import TransitBoard

@Suite struct RandomInputTests {
  @Test(arguments: 0..<8) func randomInputBreaksNothing(seed: Int) {
    var user = RandomUser(random: SeededRandom(seed: seed))
    var board = BoardState()
    for _ in 0..<rounds("TRANSIT_FUZZ_ROUNDS", default: 4000) / 8 {
      user.act(on: &board)
      let lines = board.screenLines
      #expect(lines.count == board.height)
      #expect(lines.allSatisfy { !$0.unicodeScalars.contains(where: \.isUnprintable) })
    }
  }
}

/// Types, clicks and resizes at random, while tasks come and go and writes end.
private struct RandomUser {
  var random: SeededRandom
  var decoder = InputDecoder()

  private static let plainKeys =
    "hjklHLaeEcxf/,osu?gGmp@#MBynwWzJK1234  \r\r\t\t\u{7F}\u{13}\u{15}\u{17}\u{18}\u{3}\u{3}".map(
      String.init)
  /// The ends of escape sequences. The last three are broken or unfinished.
  private static let sequences = [
    "A", "B", "C", "D", "1;2C", "1;5D", "Z", "3~", "5~", "6~", "H", "F", "I", "<", "99999999999;", "200~",
  ]
  private static let keys = plainKeys + sequences.map { "\(Keys.escape)[\($0)" }

  mutating func act(on board: inout BoardState) {
    var bytes: [UInt8] = []
    switch random.number(0...19) {
    case 0: resize(&board)
    case 1: reload(&board)
    case 2: finishWrite(on: &board)
    case 3: bytes = noise()
    case 4: bytes = Array("\(Keys.escape)[200~\(random.awkwardText())\(Keys.escape)[201~".utf8)
    case 5...10: bytes = Array(mouseReport(on: board).utf8)
    default: bytes = Array(random.pick(Self.keys).utf8)
    }
    var inputs = decoder.decode(bytes)
    if random.chance(50) { inputs += decoder.flush() }
    for input in inputs { _ = board.update(.input(input)) }
  }

  private mutating func resize(_ board: inout BoardState) {
    let limit = random.pick([3, 30, 130])
    _ = board.update(.resized(width: random.number(1...limit), height: random.number(1...min(limit, 40))))
  }

  private mutating func reload(_ board: inout BoardState) {
    let tasks = Sample.tasks.filter { _ in random.chance(80) }
    let projects = Sample.projects.filter { _ in random.chance(90) }
    board.load(tasks, projects: projects)
  }

  private mutating func finishWrite(on board: inout BoardState) {
    let failure = TransitError(.ioFailed, "No.", fix: "")
    _ = board.update(.finished(random.chance(80) ? .success(Outcome(lines: ["Done"])) : .failure(failure)))
  }

  private mutating func noise() -> [UInt8] {
    let escape = UInt8(ascii: "\u{1B}")
    return (0..<random.number(1...6)).map { _ in random.chance(30) ? escape : UInt8(random.number(0...255)) }
  }

  /// A press, drag, release or turn of the wheel, on the screen or just off it.
  private mutating func mouseReport(on board: BoardState) -> String {
    let x = random.number(0...board.width + 1)
    let y = random.number(0...board.height + 1)
    let button = random.pick([0, 0, 0, 32, 64, 65, 66, 2])
    return Keys.mouse(button: button, x: x, y: y, isRelease: random.pick([false, false, true]))
  }
}
