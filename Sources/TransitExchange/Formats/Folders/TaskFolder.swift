import Platform
import TransitKit
import TransitStore
import UnicodeText

/// Reads another tracker's folder, in which each task is a Markdown file with frontmatter.
struct TaskFolder {
  let source: ImportSource
  let root: FilePath

  private var files: FileSystem { source.files }

  /// Goes through the files of the root, or of a folder below it, and of its subfolders, by name.
  func forEachFile(
    in folder: String?, of translation: inout Translation,
    _ body: (Document, _ path: FilePath, _ place: String, inout Translation) throws -> Void
  ) throws {
    for path in try markdownFiles(in: folder.map(root.appending) ?? root, warnings: &translation.warnings) {
      let place = path.relative(to: root.parent)?.string ?? path.string
      let document = try readDocument(at: path, place: place)
      try ImportSource.checkMarks(in: document.bytes, of: place)
      translation.inputSize += document.bytes.count
      guard translation.inputSize <= Limits.importBytes else {
        throw TransitError.refusal(at: source.name, "It holds more than 512 MiB.", fix: "Import it in parts.")
      }
      try body(document, path, place, &translation)
    }
  }

  /// Lists the Markdown files in a folder and its subfolders by name, without any README.
  func markdownFiles(in folder: FilePath, warnings: inout [String]) throws -> [FilePath] {
    var paths: [FilePath] = []
    let entries = try files.entries(of: folder).sorted { $0.name < $1.name }
    for entry in entries where !entry.name.hasPrefix(".") {
      let path = folder.appending(entry.name)
      if entry.kind == .folder {
        paths += try markdownFiles(in: path, warnings: &warnings)
        continue
      }
      let name = entry.name.lowercased()
      guard name.hasSuffix(".md"), name != "readme.md" else { continue }
      if entry.kind == .file {
        paths.append(path)
      } else {
        warnings.append("\(path) is not a regular file, and was not read.")
      }
    }
    return paths
  }

  /// The settings in a YAML file, by their bare words. One inside a section is found as `section.key`.
  func settings(at path: FilePath) throws -> [String: String] {
    guard let bytes = try files.read(path.resolved), let yaml = Document.plainText(bytes) else { return [:] }
    var settings = Self.pairs(in: yaml)
    var section = ""
    for line in yaml.withLineFeeds.lines {
      if line.first?.isLetter == true { section = String(line.prefix { $0 != ":" }) }
      guard line.first == " ", line.trimmed.hasPrefix("name:"), let name = Self.pairs(in: line.trimmed)["name"] else {
        continue
      }
      settings["\(section).name"] = settings["\(section).name"] ?? name
    }
    return settings
  }

  /// Between fences, the text is read with the same tolerance as frontmatter.
  private static func pairs(in yaml: String) -> [String: String] {
    let pairs = Document(Array("---\n\(yaml)\n---\n".utf8)).foreignPairs
    return Dictionary(pairs.map { ($0.key.bareWord, $0.texts.first ?? "") }) { first, _ in first }
  }

  /// Reads a task's file, and refuses one whose parts cannot be told apart.
  private func readDocument(at path: FilePath, place: String) throws -> Document {
    let bytes = try files.readStream(path, limit: Limits.fileBytes)
    let document = bytes.map(Document.init) ?? .tooLarge
    if let problem = document.damage(at: place) {
      throw TransitError.refusal(at: "\(place):\(problem.line)", problem.cause, fix: "Mend that file, or move it away.")
    }
    return document
  }
}

extension Document {
  var bodyText: String { String(decoding: body, as: UTF8.self).withLineFeeds }
}

extension SourceRecord {
  /// Reads a key that these trackers all use in the same way, and keeps any other in the metadata.
  mutating func readFrontmatter(_ key: String, _ texts: [String]) {
    guard let text = texts.first else { return }
    switch key.bareWord {
    case "title": name = text.split(whereSeparator: \.isNewline).joined(separator: " ")
    case "status": status = text
    case "type": type = text
    case "duedate", "due": readDue(text, in: .utc)
    case "assignee":
      keep("assignees", texts)
      readAssignees(texts.flatMap(Self.commaSeparated))
    case "priority":
      keep(key, texts)
      readPriority(text)
    default: keep(key, texts)
    }
  }

  /// A list may be written as one text with commas.
  static func list(_ texts: [String]) -> [String] { texts.count == 1 ? commaSeparated(texts[0]) : texts }

  private static func commaSeparated(_ text: String) -> [String] { text.split(separator: ",").map(\.trimmed) }
}
