import TransitKit
import TransitPresentation

/// What a key or a click asks for.
enum Action: Equatable, Sendable {
  case open(UniqueID)
  case showColumn(Board.Stage)
  case add, edit, openEditor, comment, abandonOrRestore
  case approve, reject, claim, release
  /// Without a branch, it takes the latest version.
  case take(from: String?)
  case toggleBranches, toggleCompact, toggleMark, togglePriorityOrder
  case toggleView(QuickView)
  case openPicker(Picker.Subject)
  /// Chooses the option at this place of the picker.
  case pick(Int)
  /// Shows another card of the column in the open detail.
  case step(by: Int)
  case answerOffer(taking: Bool)
  case tick(position: Int)
  case search, clearSearch, clearMarks, sync, undo, quit
  case show(Sheet.Kind)
  case toggleProject(UniqueID)
  case clearFilter
  case addProject
  case editProject(UniqueID)
  case toggleSync
  case form(Form.Touch)
  case save, close
}
