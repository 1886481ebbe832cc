import Platform
import TransitStore
import UnicodeText

/// A task that has every word of a search.
package struct SearchMatch: Sendable {
  package let task: TransitTask
  /// The texts besides the name that were searched. Empty if the name alone has every word.
  fileprivate let texts: [String]
  fileprivate let words: [SearchText]

  /// The line that has most of the words that the name lacks. Nil if it lacks none.
  package var line: String? {
    let name = SearchText(task.name)
    let missing = words.filter { !name.contains($0) }
    var best: (line: [UInt8], count: Int) = ([], 0)
    for line in texts.lazy.flatMap({ Array($0.utf8).split(separator: 0x0A) }) where best.count < missing.count {
      let count = missing.count(where: SearchText(String(decoding: line, as: UTF8.self)).contains)
      if count > best.count { best = (Array(line), count) }
    }
    return best.count == 0 ? nil : String(decoding: best.line, as: UTF8.self).trimmed.withShortMarkRuns
  }
}

extension Tracker {
  /// The chosen tasks that have every word in their name, description, tags, metadata or comments, whatever its case
  /// and accents. Matches of the name come first; otherwise the order is kept.
  package func search(_ query: String, among choice: TaskQuery) throws -> (matches: [SearchMatch], problems: [Problem])
  {
    let words = SearchText.words(in: query)
    guard !words.isEmpty else {
      throw TransitError(.invalidInput, "The search \(query.quoted) is blank.", fix: "Give a word to look for.")
    }
    guard words.count <= Limits.searchTerms else {
      throw TransitError(
        .invalidInput, "The search has \(words.count) different words.", fix: "Keep it to \(Limits.searchTerms).")
    }
    var unlimited = choice
    unlimited.limit = nil
    let (snapshot, comments, cores) = (try snapshot(), try comments(), words.map(\.core))
    let commented = Set(snapshot.plain { comments[$0.id] != nil })
    let admitted = snapshot.plain { choice.admits($0.status) }
    let isCandidate = admitted.parallelMap { [scan = snapshot.scan] in
      commented.contains($0) || scan.mayContain(cores, at: $0)
    }
    let candidates = snapshot.tasks(including: zip(admitted, isCandidate).filter(\.1).map(\.0))
    let matches = unlimited.run(on: candidates).parallelMap { task -> SearchMatch? in
      let (name, label) = (SearchText(task.name), SearchText(task.label))
      let missing = words.filter { !name.contains($0) && $0 != label }
      let texts = missing.isEmpty ? [] : task.searchedDetails + (comments[task.id] ?? []).map(\.text)
      let prepared = texts.map { SearchText($0) }
      return missing.allSatisfy { word in prepared.contains { $0.contains(word) } }
        ? SearchMatch(task: task, texts: texts, words: words) : nil
    }.compactMap(\.self)
    let (byName, others) = (matches.filter(\.texts.isEmpty), matches.filter { !$0.texts.isEmpty })
    return (Array((byName + others).prefix(choice.limit ?? .max)), snapshot.problems)
  }
}
