import Terminal
import TransitKit

/// A dialog to type in: its controls, and what keys and clicks do to them.
struct Form: Sendable {
  enum Purpose: Sendable {
    case add([Project])
    case edit(TransitTask, [Project])
    case comment([TransitTask], isRejecting: Bool)
    case project(Project?)
  }

  /// A click on part of a form.
  enum Touch: Equatable, Sendable {
    case text(control: Int, row: Int)
    case option(control: Int, index: Int)
    case removePair(control: Int)
  }

  let purpose: Purpose
  private(set) var controls: [Control]
  /// The place of the control that keys go to.
  private(set) var focus: Int
  /// The controls as they were when the form opened. Only what differs from them is saved.
  let original: [Control]
  var error: TransitError?
  /// Whether Escape has been pressed once on a form with changes.
  var isAboutToDiscard = false
  var firstRow = 0

  init(_ purpose: Purpose, controls: [Control]) {
    self.purpose = purpose
    self.controls = controls
    original = controls
    focus = controls.firstIndex { $0.role == .name } ?? 0
  }

  var takesLineBreaks: Bool { controls[focus].input.isMultiline }

  var isChanged: Bool {
    controls.map(\.input.text) != original.map(\.input.text) || controls.map(\.chosen) != original.map(\.chosen)
  }

  mutating func press(_ key: Key, width: Int) {
    let control = controls[focus]
    if control.takesText, controls[focus].input.handle(key, width: inputWidth(of: control.role, in: width)) {
      return textChanged()
    }
    switch key {
    case .tab: focus = (focus + 1) % controls.count
    case .backTab: focus = (focus + controls.count - 1) % controls.count
    case .arrow(.down): focus = min(focus + 1, controls.count - 1)
    case .arrow(.up): focus = max(focus - 1, 0)
    case .arrow(.right), "l", " ": chooseNeighbour(forward: true)
    case .arrow(.left), "h": chooseNeighbour(forward: false)
    case .control("x"): removePair(at: focus)
    default: break
    }
  }

  mutating func insert(_ text: String) {
    guard controls[focus].takesText else { return }
    controls[focus].input.insert(text)
    textChanged()
  }

  /// - Parameter offset: Where in its target the click fell.
  mutating func touch(_ touch: Touch, at offset: Point, width: Int) {
    switch touch {
    case .text(let control, let row):
      focus = control
      // The box's first cell is its edge.
      let point = Point(x: offset.x - 1, y: row)
      controls[control].input.place(at: point, width: inputWidth(of: controls[control].role, in: width))
    case .option(let control, let index):
      focus = control
      choose(index)
    case .removePair(let control):
      removePair(at: control)
    }
  }

  /// Whether a control is part of a map's entry, other than the empty one at the end that is there to be typed into.
  func isInRemovablePair(_ index: Int) -> Bool {
    let keyIndex = controls[index].role.isValue ? index - 1 : index
    let role = controls[keyIndex].role
    return role.isKey && controls.dropFirst(keyIndex + 2).first?.role == role
  }

  /// The options go round. If none is chosen, forward is the first and backward the last.
  private mutating func chooseNeighbour(forward: Bool) {
    let count = controls[focus].options.count
    guard count > 0 else { return }
    guard let chosen = controls[focus].chosen else { return choose(forward ? 0 : count - 1) }
    choose((chosen + (forward ? 1 : count - 1)) % count)
  }

  private mutating func choose(_ index: Int) {
    controls[focus].chosen = index
    // The swatches and the text below them are two ways to give one colour.
    if controls[focus].role == .swatch {
      controls[focus + 1].input = TextField(ProjectColor.suggestions[index].description)
    }
  }

  private mutating func textChanged() {
    switch controls[focus].role {
    case .color:
      let color = try? ProjectColor(controls[focus].input.text)
      controls[focus - 1].chosen = ProjectColor.suggestions.firstIndex { $0.rgb == color?.rgb }
    case .key(let field), .value(let field):
      // There is always an empty pair to type the next entry into.
      guard !isInRemovablePair(focus), !controls[focus].input.text.isEmpty else { return }
      let afterPair = controls[focus].role.isKey ? focus + 2 : focus + 1
      controls.insert(contentsOf: Control.pair(of: field), at: afterPair)
    default:
      break
    }
  }

  private mutating func removePair(at index: Int) {
    guard isInRemovablePair(index) else { return }
    focus = controls[index].role.isValue ? index - 1 : index
    controls.removeSubrange(focus..<focus + 2)
  }

  // MARK: What has been typed

  func text(_ role: Role) -> String { controls.first { $0.role == role }?.input.text ?? "" }

  /// Nil if the text is as it was when the form opened.
  func changedText(_ role: Role) -> String? {
    let originalText = original.first { $0.role == role }?.input.text
    return text(role) == originalText ? nil : text(role)
  }

  /// The place of the chosen option.
  func chosen(_ role: Role) -> Int? { controls.first { $0.role == role }?.chosen }

  /// Nil if the choice is as it was when the form opened.
  func changedChoice(_ role: Role) -> Int? {
    let originalChoice = original.first { $0.role == role }?.chosen
    return chosen(role) == originalChoice ? nil : chosen(role)
  }
}
