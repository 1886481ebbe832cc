import Terminal
import TransitKit
import TransitPresentation

/// A dialog to type in: its fields, and what keys and clicks do to them.
struct Form: Sendable {
  enum Purpose: Sendable {
    case add([Project])
    case edit(TransitTask, [Project])
    case comment(TransitTask)
    case project(Project?)
  }

  /// What a field is for. The raw value is its label.
  enum Role: String, Sendable {
    case name = "Name"
    case description = "Description"
    case type = "Type"
    case project = "Project"
    case status = "Status"
    case tags = "Tags"
    case due = "Due"
    case key = "Metadata"
    case value = "Value"
    case comment = "Comment"
    case swatch = "Colour"
    case color = ""
    case gitRepo = "Git URL"
  }

  struct Field: Equatable, Sendable {
    let role: Role
    var input = TextField()
    /// A field that has options is a choice, and takes no text.
    var options: [Line] = []
    var chosen: Int?
    var placeholder = ""

    init(_ role: Role, _ text: String = "", placeholder: String = "") {
      (self.role, self.placeholder) = (role, placeholder)
      input = TextField(text, multiline: role == .description || role == .comment)
    }

    init(_ role: Role, options: [Line], chosen: Int?) {
      (self.role, self.options, self.chosen) = (role, options, chosen)
    }
  }

  /// A click on part of a form.
  enum Touch: Equatable, Sendable {
    case text(field: Int, row: Int)
    case option(field: Int, index: Int)
    case removePair(field: Int)
  }

  let purpose: Purpose
  private(set) var fields: [Field]
  private(set) var focus: Int
  /// The fields as they were when the form opened. Only what differs from them is saved.
  let original: [Field]
  var error: TransitError?
  /// Whether Escape has been pressed once on a form with changes.
  var isAboutToDiscard = false
  var firstRow = 0

  init(_ purpose: Purpose, fields: [Field]) {
    (self.purpose, self.fields, original) = (purpose, fields, fields)
    focus = fields.firstIndex { $0.role == .name } ?? 0
  }

  var takesLineBreaks: Bool { fields[focus].input.isMultiline }

  var isChanged: Bool {
    fields.map(\.input.text) != original.map(\.input.text) || fields.map(\.chosen) != original.map(\.chosen)
  }

  mutating func press(_ key: Key, width: Int) {
    let field = fields[focus]
    if field.options.isEmpty, fields[focus].input.handle(key, width: inputWidth(of: field.role, in: width)) {
      return textChanged()
    }
    let count = field.options.count
    switch key {
    case .tab: focus = (focus + 1) % fields.count
    case .backTab: focus = (focus + fields.count - 1) % fields.count
    case .arrow(.down): focus = min(focus + 1, fields.count - 1)
    case .arrow(.up): focus = max(focus - 1, 0)
    case .arrow(.right), "l", " ": choose(field.chosen.map { ($0 + 1) % count } ?? 0)
    case .arrow(.left), "h": choose(((field.chosen ?? 0) + count - 1) % count)
    case .control("x"): removePair(at: focus)
    default: break
    }
  }

  mutating func insert(_ text: String) {
    guard fields[focus].options.isEmpty else { return }
    fields[focus].input.insert(text)
    textChanged()
  }

  mutating func touch(_ touch: Touch, at offset: Point, width: Int) {
    switch touch {
    case .text(let field, let row):
      focus = field
      fields[field].input.place(
        at: Point(x: offset.x - 1, y: row), width: inputWidth(of: fields[field].role, in: width))
    case .option(let field, let index):
      focus = field
      choose(index)
    case .removePair(let field): removePair(at: field)
    }
  }

  private mutating func choose(_ index: Int) {
    fields[focus].chosen = index
    // The swatches and the text below them are two ways to give one colour.
    if fields[focus].role == .swatch {
      fields[focus + 1].input = TextField(ProjectColor.suggestions[index].description)
    }
  }

  private mutating func textChanged() {
    if fields[focus].role == .color {
      let color = try? ProjectColor(fields[focus].input.text)
      fields[focus - 1].chosen = ProjectColor.suggestions.firstIndex { $0.rgb == color?.rgb }
    }
    // There is always an empty pair to type the next one into.
    if fields.last?.role == .value, fields.suffix(2).contains(where: { !$0.input.text.isEmpty }) {
      fields += Self.pair("", "")
    }
  }

  private mutating func removePair(at field: Int) {
    let start = fields[field].role == .value ? field - 1 : field
    guard fields[start].role == .key, start + 2 < fields.count else { return }
    fields.removeSubrange(start..<start + 2)
    focus = start
  }

  static func pair(_ key: String, _ value: String) -> [Field] {
    [Field(.key, key, placeholder: "key"), Field(.value, value, placeholder: "value")]
  }
}
