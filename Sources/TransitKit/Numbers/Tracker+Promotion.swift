import Git
import Platform
import TransitStore

/// The outcome of giving provisional tasks their numbers.
struct Promotion {
  /// The tasks that had no number and now have one, in creation order.
  var numbered: [TransitTask] = []
  /// Why some are still provisional.
  var obstacle: ClaimObstacle?
}

extension Tracker {
  /// Which files a promotion may write to.
  enum PromotionMode {
    /// None, for hooks that must leave the work tree clean. Files without an id are passed over.
    case claiming
    /// Ids are stored in these files only, and numbers in none.
    case identifying(Set<String>)
    /// Ids and numbers are stored in every provisional task's file.
    case storing
  }

  /// What `add` knows from a moment ago, so that it need not look at every file and the index again.
  struct RecentAddition {
    let task: TransitTask
    /// Both from before its file was made.
    let snapshot: Snapshot
    let index: FileStatus.Fingerprint?
  }

  /// Claims numbers for all provisional tasks, in creation order and in one step.
  ///
  /// The network is used only if there is such a task, and never under the store's lock.
  func promote(
    _ mode: PromotionMode, identitiesFrom revision: String = "HEAD", using counter: Counter? = nil,
    after recent: RecentAddition? = nil
  ) throws
    -> Promotion
  {
    func needsID(_ entry: Snapshot.Entry) -> Bool {
      guard entry.awaitsNumber, !entry.hasStoredID else { return false }
      switch mode {
      case .claiming: return false
      case .identifying(let paths): return paths.contains(entry.task.path)
      case .storing: return true
      }
    }
    // Under the lock, so that a file which another process is renaming is neither missed nor seen twice.
    var recent = recent
    var snapshot = try recent?.snapshot ?? store.locked { try self.snapshot(identitiesFrom: revision) }
    if snapshot.examined.contains(where: needsID) {
      try storeIdentities(identitiesFrom: revision, where: needsID)
      (snapshot, recent) = (try store.locked { try self.snapshot() }, nil)
    }
    let earlier = snapshot.examined.filter { $0.awaitsNumber && $0.hasStoredID }.map(\.task)
    let waiting = (earlier + [recent?.task].compactMap(\.self)).sorted(by: TransitTask.creationOrder)
    guard !waiting.isEmpty else { return Promotion() }

    let counter = counter ?? self.counter
    let request = NumberRequest(tasks: waiting.map(\.id), stated: snapshot.statedClaims)
    var promotion = Promotion(obstacle: try counter.claim(request))
    let claims = try counter.knownClaims(consultingRef: false)
    promotion.numbered = waiting.compactMap { task in
      var task = task
      task.number = claims.number(of: task.id)
      return task.number == nil ? nil : task
    }
    if case .storing = mode, !promotion.numbered.isEmpty {
      let ids = Set(promotion.numbered.map(\.id))
      promotion.numbered = try storeIdentities(after: waiting.count == 1 ? recent : nil) { ids.contains($0.task.id) }
        .sorted(by: TransitTask.creationOrder)
    }
    return promotion
  }

  /// Stores the id and the known number in the files of those chosen tasks that are not plain, and returns those tasks.
  ///
  /// A provisional file that Transit named takes its numbered name, unless git tracks it.
  @discardableResult
  func storeIdentities(
    identitiesFrom revision: String = "HEAD", after recent: RecentAddition? = nil,
    where isChosen: (Snapshot.Entry) -> Bool
  ) throws
    -> [TransitTask]
  {
    let scan = try recent.map { try store.scanTasks(since: $0.snapshot.scan, rereading: $0.task.path) }
    return try transact(.numbering, identitiesFrom: revision, startingFrom: scan) { transaction in
      let entries = transaction.snapshot.examined.filter { isChosen($0) && $0.file.document.isWritable }
      let renamable = entries.filter { $0.task.number != nil && Layout.isProvisionalPath($0.task.path, of: $0.task.id) }
        .map(\.task.path)
      let unstaged = try recent?.index == repository.indexFingerprint() ? recent?.task.path : nil
      let untracked = Set(renamable).subtracting(try repository.tracked(among: renamable.filter { $0 != unstaged }))
      return try entries.map { entry in
        let document = try entry.file.identified(as: entry.task).document
        let isUnchanged = document.bytes == entry.file.document.bytes
        var write = FileWrite(
          path: entry.task.path, expected: entry.source.bytes,
          contents: isUnchanged ? entry.source.bytes : document.bytes)
        write.keepsModificationTime = true
        let numberedPath = Layout.taskPath(name: entry.task.name, number: entry.task.number, id: entry.task.id)
        if untracked.contains(write.path), try store.read(numberedPath) == nil { write.newPath = numberedPath }
        transaction.add(write, of: entry.task.id)
        var task = entry.task
        task.path = write.finalPath
        return task
      }
    }.value
  }
}
