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
  package func moved(to new: Status, at time: Timestamp) -> Lifecycle {
    new == status ? self : Lifecycle(status: new, lastChange: time, completion: new.isTerminal ? time : nil)
  }
}
