import Terminal
import TransitKit

/// Clicks, drags and the wheel.
extension BoardState {
  mutating func handle(_ action: MouseAction, at point: Point) {
    switch action {
    case .press: pressButton(at: point)
    case .drag: drag(to: point)
    case .release: releaseButton(at: point)
    case .wheel(let direction):
      let step = direction == .up || direction == .left ? -1 : 1
      if !dialogs.isEmpty {
        scrollDialog(by: step * 2)
      } else if direction == .left || direction == .right {
        selectColumn(by: step)
      } else if let stage = dropTarget(at: point) {
        scroll(stage, by: step)
      }
    }
  }

  /// The column at a point, or the one out of view whose arrow or segment is there.
  func dropTarget(at point: Point) -> Board.Stage? {
    columnTargets.last { $0.area.contains(point) }?.stage
  }

  private mutating func pressButton(at point: Point) {
    // The click is on the screen that the user saw, with the notice still there.
    let hit = frame.hit(at: point)
    notice = nil
    grab = nil
    guard let hit else { return }
    if dialogs.isEmpty, case .open(let id) = hit.action {
      // A card opens only when the button comes up, since the press may start a drag.
      select(id)
      grab = Grab(task: id, origin: point, offset: hit.offset)
    } else {
      perform(hit.action, at: hit.offset)
    }
  }

  private mutating func drag(to point: Point) {
    guard let held = grab else { return }
    let distance = abs(point.x - held.origin.x) + abs(point.y - held.origin.y)
    // A hand that shakes by a cell still means a click.
    if held.position != nil || distance > 1 { grab?.position = point }
  }

  private mutating func releaseButton(at point: Point) {
    guard let released = grab.take(), let target = dropTarget(at: point) else { return }
    let isClick = released.position == nil && target == selectedColumn
    if isClick {
      perform(.open(released.task))
    } else {
      move(released.task, to: target)
    }
  }
}
