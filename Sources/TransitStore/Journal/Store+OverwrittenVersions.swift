import Platform
import TransitModel

extension Store {
  /// The versions that lost a merge in this clone, latest first. A file that is damaged is passed over.
  package func overwrittenVersions() throws -> [OverwrittenVersion] {
    var versions: [OverwrittenVersion] = []
    for path in try overwrittenFiles() {
      guard let bytes = try files.read(path) else { continue }
      var reader = RecordReader(bytes[...])
      guard var record = try? reader.frame(layout: OverwrittenVersion.layoutVersion) else { continue }
      guard let version = try? OverwrittenVersion(from: &record) else { continue }
      versions.append(version)
    }
    return versions.sorted { ($0.time, $0.path) > ($1.time, $1.path) }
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
