import Platform
import TransitModel

extension Store {
  /// The versions that lost a merge in this clone, latest first. A file that is damaged is passed over.
  package func overwrittenVersions() throws -> [OverwrittenVersion] {
    let versions = try overwrittenFiles().compactMap(overwrittenVersion(at:))
    return versions.sorted { ($0.time, $0.path) > ($1.time, $1.path) }
  }

  /// Nil if no version with this id is kept.
  package func overwrittenVersion(withID id: String) throws -> OverwrittenVersion? {
    try overwrittenVersion(at: overwrittenFolder.appending(id))
  }

  /// Stores a version, and deletes those that are older than the journal's retention time.
  package func keep(_ version: OverwrittenVersion) throws {
    try files.createFolder(overwrittenFolder)
    // The file is dated as the merge, so that old ones are known without reading them.
    let path = overwrittenFolder.appending(version.id)
    try files.replace(path, with: version.encoded, modified: version.time.milliseconds, durably: true)
    try removeOverwrittenVersions(before: version.time.adding(seconds: -Journal.retentionSeconds))
  }

  package func forget(_ version: OverwrittenVersion) throws {
    try files.remove(overwrittenFolder.appending(version.id))
  }

  private func overwrittenVersion(at path: FilePath) throws -> OverwrittenVersion? {
    guard let bytes = try files.read(path) else { return nil }
    var reader = RecordReader(bytes[...])
    guard var record = try? reader.frame(layout: OverwrittenVersion.layoutVersion) else { return nil }
    return try? OverwrittenVersion(from: &record)
  }

  private func removeOverwrittenVersions(before cutoff: Timestamp) throws {
    for path in try overwrittenFiles() {
      if let status = try files.status(of: path), status.modified < cutoff.milliseconds { try files.remove(path) }
    }
  }

  /// The files of the versions, without any that is still being written.
  private func overwrittenFiles() throws -> [FilePath] {
    let names = try files.entries(of: overwrittenFolder).map(\.name)
    return names.filter { !$0.hasSuffix(".tmp") }.map { overwrittenFolder.appending($0) }
  }

  private var overwrittenFolder: FilePath { sharedFolder / "overwritten" }
}
