import Platform

/// The object store by way of the git executable: a process for each call, but for any repository that git can open.
package struct PlumbingStore: ObjectStore {
  private let repository: Repository

  package init(repository: Repository) { self.repository = repository }

  package func read(_ id: ObjectID) throws -> Object? { try repository.objects(named: [id.description])[0] }

  package func write(_ object: Object) throws -> ObjectID {
    let result = try repository.run(["hash-object", "-w", "-t", object.kind.rawValue, "--stdin"], input: object.bytes)
    guard let id = ObjectID(result.line) else { throw GitError(operation: "git hash-object", message: "No hash.") }
    return id
  }

  package func target(of ref: String) throws -> ObjectID? { try repository.resolve(ref) }

  package func swap(_ ref: String, from old: ObjectID?, to new: ObjectID) throws -> SwapOutcome {
    let result = try repository.attempt(
      repository.withoutHooks + ["update-ref", ref, new.description, old?.description ?? ""],
      setting: ["LC_ALL": "C"])
    if result.succeeded { return .swapped }
    if try target(of: ref) != old { return .moved }
    let signsOfLock = ["File exists", "cannot lock references"]
    if signsOfLock.contains(where: result.errorText.contains) { return .locked }
    throw GitError(operation: "git update-ref", message: result.complaint)
  }
}
