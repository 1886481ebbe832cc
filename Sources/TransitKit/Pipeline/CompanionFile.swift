import TransitStore

/// A project's or a milestone's file, in which a hand edit has to be dated as it is in a task's.
struct CompanionFile {
  let raw: RawFile
  let id: UniqueID
  /// Gives any version of the file with its hand edit dated.
  let stamped: (Document, Baseline) throws -> Document

  var subject: BaselineReader.Subject { BaselineReader.Subject(path: raw.path, id: id) }
}

extension Transaction {
  /// The writable files of projects and milestones among these paths.
  func companionFiles(at paths: Set<String>) throws -> [CompanionFile] {
    let projects = snapshot.projects.entries.filter { paths.contains($0.file.path) }.map { entry in
      let project = entry.file.project
      let hasDerivedID = project.id == .project(stem: project.stem)
      return CompanionFile(raw: entry.raw, id: project.id) { document, baseline in
        let version = ProjectFile(document, path: entry.raw.path, ignoringID: hasDerivedID)
        return try version.stamped(against: baseline, modified: entry.raw.modified).document
      }
    }
    let milestonePaths = paths.filter { Layout.kind(of: $0) == .milestone }.sorted()
    let milestones = try milestonePaths.compactMap(store.read).map { raw in
      CompanionFile(raw: raw, id: MilestoneEntry(raw).file.id) { document, baseline in
        try MilestoneFile(document, path: raw.path).stamped(against: baseline, modified: raw.modified).document
      }
    }
    return (projects + milestones).filter(\.raw.document.isWritable)
  }
}
