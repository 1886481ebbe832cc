import TransitKit

/// What a key or a click asks for.
enum Action: Equatable, Sendable {
  case open(UniqueID)
  case showColumn(Board.Stage)
  case add, edit, openEditor, comment, abandonOrRestore
  case take, toggleBranches
  case answerOffer(taking: Bool)
  case tick(position: Int)
  case search, clearSearch, sync, undo, quit
  case show(Sheet.Kind)
  case toggleProject(UniqueID)
  case clearFilter
  case addProject
  case editProject(UniqueID)
  case toggleSync
  case form(Form.Touch)
  case save, close
}
