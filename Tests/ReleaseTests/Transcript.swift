import TestSupport

/// How a shell command ended, and what it wrote to standard output.
struct Answer {
  let status: Int32
  let output: String
}

/// A file of recorded answers. Each is `$ COMMAND`, then `exit STATUS`, then the output, indented by two spaces.
struct Transcript {
  struct Entry {
    let question: String
    let answer: Answer
  }

  private(set) var entries: [Entry] = []

  /// Throws on any line that it does not understand, so that no answer is passed over.
  init(_ text: String) throws {
    var lines = text.split(separator: "\n").filter { !$0.hasPrefix("#") }[...]
    while let line = lines.popFirst() {
      guard line.hasPrefix("$ ") else { throw Folder.Failure(description: "Expected a command at: \(line)") }
      let statusLine = lines.popFirst() ?? ""
      guard let status = Int32(statusLine.trimmingPrefix("exit ")) else {
        throw Folder.Failure(description: "Expected an exit status after: \(line)")
      }
      let outputLines = lines.prefix { $0.hasPrefix("  ") }
      lines.removeFirst(outputLines.count)
      let output = outputLines.map { $0.dropFirst(2) + "\n" }.joined()
      entries.append(Entry(question: String(line.dropFirst(2)), answer: Answer(status: status, output: output)))
    }
  }
}
