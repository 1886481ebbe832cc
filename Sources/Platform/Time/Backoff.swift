/// The pauses between retries. They grow, and are random so that competing processes fall out of step.
package struct Backoff {
  private var ceiling: Duration
  private let longest: Duration

  package init(from first: Duration, to longest: Duration) {
    ceiling = first
    self.longest = longest
  }

  /// Pauses, and returns whether there is time left for another try.
  package mutating func wait(until deadline: Deadline) -> Bool {
    SystemClock.sleep(for: min(ceiling * Double.random(in: 0.1...1), deadline.remaining))
    ceiling = min(ceiling * 2, longest)
    return !deadline.hasPassed
  }
}
