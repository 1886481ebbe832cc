import HTTP
import JSONText
import Platform
import Synchronization
import TransitKit
import TransitOperations
import TransitPresentation
import UnicodeText

/// The requests below `/api/`. Each is a POST of a JSON object, and is answered off the server's thread.
///
/// Intents are a promise to other programs. Views, writes and changes belong to the page, which comes from the same build.
final class API: Sendable {
  static let prefix = "/api/"

  private let live: LiveTracker
  private let isReadOnly: Bool
  /// Writes are made in the order in which they came.
  private let writes = SerialQueue()
  private let network = SerialQueue()
  private let reads = (0..<3).map { _ in SerialQueue() }

  init(for tracker: Tracker, isReadOnly: Bool) throws {
    var context = tracker.context
    // The user's hooks and signing programs must not wait at a terminal that nobody is looking at.
    context.mayUseTerminal = false
    context.progress = { _ in }
    context.takesPaths = false
    // An agent may have started the server, but it is a person who uses the page.
    context.namedActor = nil
    live = LiveTracker(context: context)
    self.isReadOnly = isReadOnly
    try live.watch(tracker.upkeep) { [self] in
      if !isReadOnly { refreshSoon() }
      // Dates such as "overdue" change without any file doing so.
      live.noteChange()
    }
  }

  func answer(_ request: HTTPRequest, reply: @escaping HTTPServer.Reply) {
    guard request.method == .post else { return reply(.wrongMethod(allowed: "POST")) }
    let parts = request.path.dropFirst(Self.prefix.count).split(separator: "/", maxSplits: 1).map(String.init)
    do {
      let input = try Intent.input(text: String(userText: request.body))
      switch (parts.first, parts.dropFirst().first) {
      case ("intents", let name?): runIntent(named: name, on: input, reply: reply)
      case ("views", let name?):
        read(reply) { [live] in try PageViews(live: live, context: $0).view(named: name, input) }
      case ("writes", let name?): write(reply) { [self] in try perform(name, input, in: $0) }
      case ("changes", nil): live.listen(after: input["after"]?.integer) { reply(.json(["revision": .number($0)])) }
      default: reply(.unknownPath)
      }
    } catch {
      reply(.failure(TransitError(wrapping: error)))
    }
  }

  private func runIntent(named name: String, on input: JSON, reply: @escaping HTTPServer.Reply) {
    do {
      let intent = try Intent.named(name)
      let work: Work = { context in .json(try intent.run(input) { try Self.open(in: context) }.value) }
      intent.effect == .reads ? read(reply, work) : write(reply, work)
    } catch {
      reply(.json(JSON(error), status: .notFound))
    }
  }

  /// - Parameter input: Has `write`, and `version` once the user has said which version of a task it is for.
  private func perform(_ name: String, _ input: JSON, in context: Context) throws -> HTTPResponse {
    var write = try BoardWrite(named: name, input: input["write"] ?? [:], today: context.today)
    let elsewhere = write.tasksToTake { live.lastCatalog?.task($0) }
    if let offer = TakingOffer(for: elsewhere) {
      guard let version = input["version"]?.string else {
        return .json(["offer": .string(offer.text), "allowsVersionHere": .bool(offer.allowsVersionHere)])
      }
      if version == "latest" { write = .afterTaking(elsewhere.map(\.id), write) }
    }
    let tracker = try Self.open(in: context)
    let outcome = try write.perform(on: tracker)
    if let warning = outcome.warning { context.warn(warning) }
    if write.isSync {
      live.note(fetchObstacle: nil)
    } else if (try? tracker.upkeep.maySyncUnasked()) == true {
      refreshSoon()
    }
    return .json(["lines": JSON(outcome.lines.map(\.plainText)), "subject": JSON(outcome.subject?.description)])
  }

  private static func open(in context: Context) throws -> Tracker {
    let tracker = try Tracker.open(in: context)
    try tracker.passOnNews()
    return tracker
  }

  private func refreshSoon() {
    if network.isIdle { network.add { [live] in live.refresh() } }
  }

  // MARK: Queues

  private typealias Work = @Sendable (Context) throws -> HTTPResponse

  private func read(_ reply: @escaping HTTPServer.Reply, _ work: @escaping Work) {
    let queue = reads.first(where: \.isIdle) ?? reads.randomElement()
    queue?.add { [self] in reply(response(of: work)) }
  }

  private func write(_ reply: @escaping HTTPServer.Reply, _ work: @escaping Work) {
    guard !isReadOnly else {
      return reply(.refusal(.forbidden, "This server is read-only.", fix: "Start it without --read-only."))
    }
    writes.add { [self] in
      let response = response(of: work)
      // Whoever reads after the answer must see the write, even if the system has yet to report it.
      live.noteChange()
      reply(response)
    }
  }

  /// What a command would say on standard error goes into a header, so that the body is the same as the command's.
  private func response(of work: Work) -> HTTPResponse {
    let warnings = WarningLog()
    var context = live.context
    context.warn = warnings.add
    var response: HTTPResponse
    do {
      response = try work(context)
    } catch {
      response = .failure(TransitError(wrapping: error))
    }
    response.add(warnings: warnings.firstFew)
    return response
  }
}
