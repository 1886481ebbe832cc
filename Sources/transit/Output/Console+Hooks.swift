import Terminal
import TransitKit

extension Console {
  /// Says what the user has to add to their hooks by hand, and what could undo an installation.
  func explain(_ statuses: [HookStatus]) {
    var notesSaid: Set<String> = []
    for status in statuses {
      let isManual = status.state == .manual
      if let text = status.note, !notesSaid.contains(text) {
        notesSaid.insert(text)
        isManual ? warn("\(text) Nothing was changed there. Add these lines yourself:") : hint(text)
      }
      guard isManual else { continue }
      note(Line("  # near the top of \(status.path)", .dim))
      note(Line("  \(status.hook.line)"))
    }
  }
}
