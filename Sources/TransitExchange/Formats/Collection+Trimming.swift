extension BidirectionalCollection {
  /// The collection without the elements at its start and its end that satisfy `isDropped`.
  func droppingAtBothEnds(while isDropped: (Element) -> Bool) -> SubSequence {
    drop(while: isDropped).droppingAtEnd(while: isDropped)
  }

  func droppingAtEnd(while isDropped: (Element) -> Bool) -> SubSequence {
    var rest = self[...]
    while let last = rest.last, isDropped(last) { rest.removeLast() }
    return rest
  }
}
