import Platform
import TransitModel

extension TaskScan {
  /// The scan of files that are in memory already, as those from a tree in git are.
  package convenience init(of files: [(path: String, bytes: [UInt8])], modified: Timestamp, skipped: [Problem]) {
    var scan = FolderScan(skipped: skipped)
    let readable = files.filter { $0.bytes.count <= Limits.fileBytes }
    let tooLarge = files.filter { $0.bytes.count > Limits.fileBytes }
    scan.others = tooLarge.map { RawFile(path: $0.path, bytes: $0.bytes, modified: modified) }

    let batches = Cores.batches(of: readable.count)
    let segments = Cores.map(jobs: batches.count) { job in
      var builder = SegmentBuilder(for: .task)
      for file in readable[batches[job]] { builder.add(file.bytes, at: file.path, modified: modified) }
      return builder.segment()
    }
    for segment in segments { scan.add(segment) }
    self.init(scan)
  }
}
