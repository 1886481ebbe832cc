/// A status and the dates that move with it.
package struct Lifecycle: Equatable, Sendable {
  /// Nil if the file's status could not be read.
  package var status: Status?
  package var lastChange: Timestamp?
  package var completion: Timestamp?

  package init(status: Status?, lastChange: Timestamp?, completion: Timestamp?) {
    self.status = status
    self.lastChange = lastChange
    self.completion = completion
  }

  /// The state after a change of status. Every change goes through here, whoever asks for it.
  ///
  /// A change is dated after the one that it follows, even by a clock that is behind. That is how a reopening is known
  /// to have come after a close.
  package func moved(to new: Status, at time: Timestamp) -> Lifecycle {
    guard new != status else { return self }
    return Lifecycle(status: new, lastChange: time.after(lastChange), completion: new.isTerminal ? time : nil)
  }
}
