/// Changes to the task-list items in a task's description. Additions come first, so a new item can be ticked at once.
public struct ChecklistEdit: Equatable, Sendable {
  /// A way to name items.
  public struct Selection: Equatable, Sendable {
    enum Way: Equatable {
      case text(String)
      case typed(String)
      case seen(String, at: Int)
      case all
    }

    let way: Way

    /// The item with this text, or with a part of it that no other has. Case and accents count only if they must.
    public static func text(_ text: String) -> Selection { Selection(way: .text(text)) }

    /// Every item.
    public static let all = Selection(way: .all)

    /// The item at this place, counted from 1, or else with this text.
    package static func typed(_ text: String) -> Selection { Selection(way: .typed(text)) }

    /// The item as the caller saw it at a place, counted from 0. If the list has changed since, its text finds it.
    public static func seen(_ text: String, at index: Int) -> Selection { Selection(way: .seen(text, at: index)) }
  }

  /// The texts of new items, one line each.
  public var add: [String]
  public var check: [Selection]
  public var uncheck: [Selection]

  public init(add: [String] = [], check: [Selection] = [], uncheck: [Selection] = []) {
    self.add = add
    self.check = check
    self.uncheck = uncheck
  }
}
