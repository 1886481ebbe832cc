import Platform
import TestSupport
import TransitKit

/// The steps of the board's background sync, taken one after another in this process.
///
/// This is the only end-to-end code that uses the library. The real board calls git from several threads at once, so
/// its Nth call differs from run to run, and it shows nothing when it finds that no sync is due.
enum BackgroundSync {
  static func run(in clone: Folder) throws -> InterferenceJob.Outcome {
    var context = try Context(directory: clone.path, environment: clone.environment)
    context.zone = .utc
    let tracker = try Tracker.open(in: context)
    _ = try tracker.upkeep.refresh()
    guard try tracker.upkeep.maySyncUnasked() else { return .init(succeeded: false, said: "Not due") }

    var options = SyncOptions()
    options.isUnasked = true
    do {
      let report = try tracker.synchronizer.sync(options)
      if let failure = report.failure { return .init(succeeded: false, said: failure.description) }
      if let reason = report.whySkipped { return .init(succeeded: false, said: reason) }
      return .init(succeeded: true, said: "In sync")
    } catch let error as TransitError {
      return .init(succeeded: false, said: error.description)
    }
  }
}
