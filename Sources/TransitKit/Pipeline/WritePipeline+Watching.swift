import Platform
import TransitStore

/// How a write is checked against claims and other branches.
extension WritePipeline {
  /// The same pipeline, which pays no heed to those.
  var unwatched: WritePipeline {
    var copy = self
    copy.watch = nil
    return copy
  }

  /// The same pipeline, which looks at the other branches while it writes. Otherwise it waits to see if it has to.
  var forChangingTasks: WritePipeline {
    var copy = self
    copy.watch?.looksAhead = true
    return copy
  }

  /// - Returns: What was written, and a warning for each task that has a later version elsewhere.
  func watchedWrite<Value>(as origin: JournalEntry.Origin, _ gather: Gathering<Value>) throws
    -> (written: Written<Value>, laterVersions: [String])
  {
    guard let watch else { return (try write(as: origin, identitiesFrom: "HEAD", startingFrom: nil, gather), []) }
    guard watch.looksAhead else {
      let written = try write(as: origin, under: watch, gather)
      return (written, watch.warningsOfLaterVersions(for: written.transaction, on: nil))
    }
    let survey = watch.overviews.finder.survey
    let (outcome, branches) = Cores.both(
      { try write(as: origin, under: watch, gather) }, and: { try survey.branches() })
    let written = try outcome.get()
    return (written, watch.warningsOfLaterVersions(for: written.transaction, on: branches))
  }

  private func write<Value>(as origin: JournalEntry.Origin, under watch: WriteWatch, _ gather: Gathering<Value>) throws
    -> Written<Value>
  {
    func attempt(claimsAreFresh: Bool) throws -> Written<Value> {
      try write(as: origin, identitiesFrom: "HEAD", startingFrom: nil) { transaction in
        let value = try gather(&transaction)
        try watch.check(&transaction, claimsAreFresh: claimsAreFresh)
        return value
      }
    }
    do {
      return try attempt(claimsAreFresh: false)
    } catch is WriteWatch.ClaimsMayBeStale {
      // The network is used without the lock. If it fails, what this clone knows has to do.
      try watch.keeper.exchange()
      return try attempt(claimsAreFresh: true)
    } catch {
      throw watch.overviews.explaining(error)
    }
  }
}
