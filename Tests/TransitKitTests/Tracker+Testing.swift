import Platform
import TestSupport
import TransitKit

extension Tracker {
  /// The tracker in a sandbox's folder, in this process.
  static func open(in folder: Folder, intercept: FileSystem.Interceptor? = nil) throws -> Tracker {
    var context = try Context(directory: folder.path, environment: folder.environment)
    context.files = FileSystem(intercept: intercept)
    context.zone = .utc
    return try open(in: context)
  }
}
