import TransitKit
import UnicodeText

/// What a board asks before a write to tasks whose cards show another branch's version.
package struct TakingOffer: Sendable {
  package let text: String
  /// Whether the write can also go to the versions in this checkout.
  package let allowsVersionHere: Bool

  /// Nil if there is no such task among these.
  package init?(for tasks: [TransitTask]) {
    guard let task = tasks.first, let place = task.shownVersion?.place else { return nil }
    allowsVersionHere = !tasks.contains { $0.presence == .onlyElsewhere }
    if tasks.count > 1 {
      text = "The latest versions of \(tasks.map(\.label).listedInBrief()) are on other branches. Copy them here first?"
    } else if allowsVersionHere {
      text =
        "\(task.label) has a later version \(place.phrase). A change to the version here would win over that one in a "
        + "merge, unless you copy it here first."
    } else {
      text = "\(task.label) is only \(place.phrase). To change it, copy it here first."
    }
  }
}
