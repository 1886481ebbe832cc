import Git
import Platform
import TestSupport
import Testing

/// One contract, for libgit2 and for the plumbing that stands in for it.
@Suite struct ObjectStoreTests {
  enum Backend: CaseIterable {
    case libgit2, plumbing, sha256
  }

  private static func open(_ backend: Backend, in folder: Folder) throws -> (Repository, any ObjectStore) {
    let repository = try folder.openRepository()
    let store = backend == .plumbing ? PlumbingStore(repository: repository) : repository.openObjects()
    let usesLibGit2 = store is LibGit2Store
    #expect(usesLibGit2 == (backend == .libgit2))
    return (repository, store)
  }

  private func folder(for backend: Backend) throws -> Folder {
    try Sandbox().repository(options: backend == .sha256 ? ["--object-format=sha256"] : [])
  }

  @Test(arguments: Backend.allCases) func objectsComeBackAsWritten(backend: Backend) throws {
    let folder = try folder(for: backend)
    let (_, store) = try Self.open(backend, in: folder)
    let blob = Object(.blob, [0, 1, 0x0A, 0xFF])
    let id = try store.write(blob)
    #expect(try store.read(id) == blob)
    #expect(try folder.run(["git", "cat-file", "blob", id.description]).output == blob.bytes)

    let absent = try #require(ObjectID(String(repeating: "1", count: id.description.count)))
    #expect(try store.read(absent) == nil)
  }

  @Test(arguments: Backend.allCases) func aRefMovesOnlyFromTheExpectedValue(backend: Backend) throws {
    let folder = try folder(for: backend)
    let (repository, store) = try Self.open(backend, in: folder)
    let first = try CommitObject.writeInternal(message: "1\n", parents: [], in: store, of: repository)
    let second = try CommitObject.writeInternal(message: "2\n", parents: [first], in: store, of: repository)
    let ref = "refs/transit/test"
    #expect(try store.target(of: ref) == nil)
    #expect(try store.swap(ref, from: first, to: second) == .moved)
    #expect(try store.swap(ref, from: nil, to: first) == .swapped)
    #expect(try store.swap(ref, from: nil, to: second) == .moved)
    try folder.git("pack-refs", "--all")
    #expect(try store.swap(ref, from: nil, to: second) == .moved)
    #expect(try store.swap(ref, from: first, to: second) == .swapped)
    try folder.write(".git/\(ref).lock", "")
    #expect(try store.swap(ref, from: second, to: first) == .locked)
    #expect(try store.target(of: ref) == second)
    try folder.git("fsck", "--strict")
  }

  @Test(arguments: Backend.allCases) func onlyOneOfManyCreatesARef(backend: Backend) throws {
    let folder = try folder(for: backend)
    let outcomes = try inParallel(8) { index in
      let (repository, store) = try Self.open(backend, in: folder)
      let commit = try CommitObject.writeInternal(message: "\(index)\n", parents: [], in: store, of: repository)
      return try store.swap("refs/transit/test", from: nil, to: commit)
    }
    #expect(outcomes.count { $0 == .swapped } == 1)
  }

  @Test(arguments: Backend.allCases) func replacingABlobLeavesTheRestOfATree(backend: Backend) throws {
    let folder = try folder(for: backend)
    try folder.write("a/b/é one.md", "old", executable: true)
    try folder.write("a/two.md", "two")
    try folder.commitAll("Start")
    let (repository, store) = try Self.open(backend, in: folder)
    let head = try #require(try repository.head())
    let tree = try CommitObject(head, in: store).tree
    let blob = try store.write(Object(.blob, Array("new".utf8)))
    let edited = try store.tree(tree, replacing: ["a/b/é one.md": blob])

    try folder.write("a/b/é one.md", "new")
    try folder.git("add", "-A")
    #expect(try folder.git("write-tree") == edited.description)
    #expect(throws: GitError.self) { try store.tree(tree, replacing: ["a/absent.md": blob]) }
  }
}
