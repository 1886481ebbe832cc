import Platform
import TestSupport
import Testing

/// Types the commands of docs/guide.md into one shell, and compares the answers with those that the guide shows.
@Suite struct GuideTests {
  private struct Step {
    let command: String
    var answer: [String] = []
  }

  private static let guide = FilePath(#filePath).parent.parent.parent.appending("docs/guide.md")
  private static let separator = "=== next command"

  @Test func everyCommandAnswersAsTheGuideShows() throws {
    let steps = Self.steps(in: try #require(try FileSystem().readText(Self.guide)))
    #expect(steps.count > 25)

    let top = try Sandbox().top.with(["TERM": "dumb", "GIT_PAGER": "cat"])
    try top.write("guide.sh", steps.map(\.command).joined(separator: "\necho '\(Self.separator)'\n") + "\n")
    let screen = try top.onTerminal("sh -e guide.sh", columns: 100).replacing(top.path.string, with: "/home/you")
    let answers = screen.split(separator: Self.separator + "\n", omittingEmptySubsequences: false)
    #expect(answers.count == steps.count)
    for (step, answer) in zip(steps, answers) {
      let shown = step.answer.map { $0 + "\n" }.joined()
      #expect(Self.withoutWhatVaries(String(answer)) == Self.withoutWhatVaries(shown), "\(step.command)")
    }
  }

  private static func steps(in markdown: String) -> [Step] {
    var steps: [Step] = []
    var isInExample = false
    for line in markdown.split(separator: "\n", omittingEmptySubsequences: false) {
      if line.hasPrefix("```") {
        isInExample = line == "```console"
      } else if isInExample, line.hasPrefix("$ ") {
        steps.append(Step(command: String(line.dropFirst(2))))
      } else if isInExample {
        steps[steps.count - 1].answer.append(String(line))
      }
    }
    return steps
  }

  private static func withoutWhatVaries(_ text: String) -> String {
    text.replacing(/[0-9a-f]{8}-[0-9a-f-]{27}/, with: "ID")
      .replacing(/is now [0-9a-f]+/, with: "is now HASH")
      .replacing(/\d{4}-\d\d-\d\d[T ][\d:.]+Z?/, with: "DATE")
      .replacing(/just now|\d+m ago/, with: "AGE")
      // A hook says this on a slow machine.
      .replacing(/transit: still working.*\n/, with: "")
  }
}
