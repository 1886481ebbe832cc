import TransitKit

/// A value for each column.
package struct Columns<Value: Sendable>: Sendable {
  private var values: [Value]

  package init(_ value: Value) { values = Array(repeating: value, count: Board.Stage.allCases.count) }

  package subscript(stage: Board.Stage) -> Value {
    get { values[stage.index] }
    set { values[stage.index] = newValue }
  }
}

extension Board.Stage {
  /// The column's position, counted from 0 at the left.
  package var index: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  /// The column so many to the right, if there is one.
  package func advanced(by offset: Int) -> Board.Stage? {
    Self.allCases.indices.contains(index + offset) ? Self.allCases[index + offset] : nil
  }
}
