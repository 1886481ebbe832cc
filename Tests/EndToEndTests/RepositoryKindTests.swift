import TestSupport
import Testing

/// The main job, in each kind of repository that people have.
@Suite struct RepositoryKindTests {
  enum Kind: CaseIterable {
    case subdirectory, workTree, submodule, shallow, blobless, treeless, sparse, sparseIndex, manyFiles, splitIndex,
      sha256, autocrlf, oddPath, shared
  }

  @Test(arguments: Kind.allCases) func kind(_ kind: Kind) throws {
    let sandbox = try Sandbox()
    let (cloneA, cloneB) = try sandbox.team(tasks: ["One"], options: kind == .sha256 ? ["--object-format=sha256"] : [])
    try sandbox.origin.git("config", "uploadpack.allowFilter", "true")
    try cloneA.write("src/file.txt", "x\n")
    try cloneA.transit("move", "1", "spec")
    try cloneA.commitAll("More history")
    try cloneA.git("push", "-q")
    try cloneB.git("pull", "-q")
    try work(in: makeClone(of: kind, from: cloneB), beside: cloneA)
  }

  /// A folder of this kind in which to work. Some kinds are made from the plain clone, and others are cloned anew.
  private func makeClone(of kind: Kind, from plain: Folder) throws -> Folder {
    let sandbox = plain.sandbox
    switch kind {
    case .sha256: return plain
    case .subdirectory: return plain["src"]
    case .workTree:
      try plain.shell("git switch -q --detach; git worktree add -q ../tree main")
      return sandbox.top["tree"]
    case .submodule:
      try sandbox.repository("super").git("submodule", "add", "-q", sandbox.origin.path.string, "inner")
      let submodule = sandbox.top["super/inner"]
      try submodule.transit("init")
      return submodule
    case .shallow: return try sandbox.clone("c", options: ["--depth=1"])
    case .blobless: return try sandbox.clone("c", options: ["--filter=blob:none"])
    case .treeless: return try sandbox.clone("c", options: ["--filter=tree:0"])
    case .sparse: return try sandbox.clone("c", options: ["--filter=blob:none", "--sparse"])
    case .sparseIndex: return try sandbox.clone("c", options: ["--sparse", "-c", "index.sparse=true"])
    case .manyFiles: return try sandbox.clone("c", options: ["-c", "feature.manyFiles=true"])
    case .splitIndex: return try sandbox.clone("c", options: ["-c", "core.splitIndex=true"])
    case .autocrlf: return try sandbox.clone("c", options: ["-c", "core.autocrlf=true"])
    case .oddPath: return try sandbox.clone("a dir's/日本語 é$x")
    case .shared: return try sandbox.clone("c", options: ["-c", "core.sharedRepository=group"])
    }
  }

  @Test(.enabled(if: Machine.gitHasReftable, "needs git 2.45 or later")) func reftable() throws {
    let sandbox = try Sandbox()
    let (cloneA, cloneB) = try sandbox.team(tasks: ["One"], options: ["--ref-format=reftable"])
    try work(in: cloneA, beside: cloneB)
    let local = try sandbox.tracker("local", tasks: ["One", "Two"], options: ["--ref-format=reftable"])
    #expect(try local.tasks().map(\.displayId) == [1, 2])
  }

  @Test func gitSettingsThatChangeItsOutput() throws {
    let (cloneA, cloneB) = try Sandbox().team(tasks: ["One"])
    let settings = [
      "color.ui always",
      "log.showSignature true",
      "log.follow true",
      "log.showRoot false",
      "log.decorate full",
      "diff.renames copies",
      "diff.relative true",
      "status.showUntrackedFiles no",
      "status.branch true",
      "format.pretty oneline",
      "merge.ff only",
      "core.abbrev 4",
      "merge.conflictStyle diff3",
      "grep.patternType perl",
      "i18n.logOutputEncoding UTF-16",
      "push.default nothing",
    ]
    for setting in settings { try cloneB.shell("git config \(setting)") }
    try work(in: cloneB, beside: cloneA)
  }

  private func work(in clone: Folder, beside other: Folder) throws {
    #expect(try clone.add("Zwei: Größe").displayId == 2)
    try clone.git("add", "-A", ":/")
    try clone.git("commit", "-qm", "Closes T-2")
    #expect(try clone.status().isEmpty)
    #expect(try clone.task("2").status == "done")
    #expect(try clone.task("2").commits?.count == 1)

    try other.transit("edit", "1", "--name", "Earlier")
    try other.add("Three")
    try other.transit("sync")
    let root = clone[try clone.git("rev-parse", "--show-toplevel")]
    try root.replace("name: One", with: "name: Later", in: ".transit/tasks/T-1-one.md")
    try clone.git("commit", "-qam", "By hand")
    try clone.git("pull", "-q", "--no-rebase", "--ff")
    try clone.add("Four", "--offline")
    try other.add("Five")
    for folder in [other, clone, other] { try folder.transit("sync") }

    #expect(try clone.tasks().map(\.name) == ["Later", "Zwei: Größe", "Three", "Five", "Four"])
    #expect(try clone.tasks() == other.tasks())
    #expect(try clone.status().isEmpty)
    #expect(try clone.transit("doctor").succeeded)
    try clone.git("fsck")
  }
}
