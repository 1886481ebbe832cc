import Platform
import TransitStore
import UnicodeText

extension TaskReader {
  /// The tasks of a query that have every word in their name, description, fields or comments.
  ///
  /// Matches of the name come first, and otherwise the query's order is kept.
  package func search(_ text: String, among query: TaskQuery) throws -> (matches: [SearchMatch], problems: [Problem]) {
    let words = try Self.words(in: text)
    let overview = try overview()
    var unlimited = query
    unlimited.limit = nil
    let matcher = try loader.matcher(for: unlimited, in: overview)
    let comments = try comments(.withAny(of: words.map(\.core)), in: overview)

    let candidates = overview.tasks(including: candidates(for: words, in: overview, query: query, comments: comments))
    let matches = matcher.select(from: candidates)
      .parallelMap { SearchMatch(of: $0, comments: comments[$0.id] ?? [], words: words) }
      .compactMap(\.self)
    let ordered = matches.filter(\.isInName) + matches.filter { !$0.isInName }
    return (Array(ordered.prefix(max(0, query.limit ?? .max))), overview.snapshot.problems)
  }

  /// The places of the plain tasks that may match. Most are ruled out by a look at their file's bytes.
  private func candidates(
    for words: [SearchText], in overview: Overview, query: TaskQuery, comments: [UniqueID: [TaskComment]]
  ) -> [Int] {
    let cores = words.map(\.core)
    let commented = Set(overview.plainIndices { comments[$0.id] != nil })
    let admitted = overview.plainIndices { query.admits($0.status) }
    let mayMatch = admitted.parallelMap { [scan = overview.snapshot.scan] index in
      commented.contains(index) || scan.mayContain(cores, at: index)
    }
    return admitted.indices.filter { mayMatch[$0] }.map { admitted[$0] }
  }

  private static func words(in text: String) throws(TransitError) -> [SearchText] {
    let words = SearchText.words(in: text)
    guard !words.isEmpty else {
      throw TransitError(.invalidInput, "The search \(text.quoted) is blank.", fix: "Give a word to look for.")
    }
    guard words.count <= Limits.searchTerms else {
      throw TransitError(
        .invalidInput, "The search has \(words.count) different words.", fix: "Keep it to \(Limits.searchTerms).")
    }
    return words
  }
}
