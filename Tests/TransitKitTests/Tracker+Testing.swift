import Platform
import TestSupport
import TransitKit

extension Tracker {
  /// The tracker in a sandbox's folder, in this process.
  static func open(in folder: Folder, intercept: FileSystem.Interceptor? = nil) throws -> Tracker {
    var surroundings = try Surroundings(directory: folder.path, environment: folder.environment)
    surroundings.files = FileSystem(intercept: intercept)
    surroundings.zone = .utc
    return try open(in: surroundings)
  }
}
