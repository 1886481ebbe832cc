import Testing

@Suite struct ReplayTests {
  /// Each frozen release's name, with the name of each of its files of answers.
  static func transcripts() throws -> [(String, String)] {
    var pairs: [(String, String)] = []
    for release in try FrozenRelease.all() {
      for name in try release.transcriptNames() { pairs.append((release.path.name, name)) }
    }
    return pairs
  }

  private let firstRelease = FrozenRelease(path: FrozenRelease.folder.appending("c990f0a"))

  @Test(arguments: try transcripts())
  func thisBuildAnswersAsTheReleaseDid(releaseName: String, transcriptName: String) throws {
    let release = FrozenRelease(path: FrozenRelease.folder.appending(releaseName))
    let transcript = try release.transcript(transcriptName)
    #expect(!transcript.entries.isEmpty)
    for broken in try release.replay(transcript) { Issue.record("\(broken)") }
  }

  @Test func theFirstReleaseIsAmongThoseReplayed() throws {
    #expect(try FrozenRelease.all().map(\.path).contains(firstRelease.path))
  }

  @Test func missingAnswersAreAnError() {
    let absent = FrozenRelease(path: FrozenRelease.folder.appending("0000000"))
    #expect(throws: (any Error).self) { try absent.transcriptNames() }
    #expect(throws: (any Error).self) { try firstRelease.transcript("absent.txt") }
  }

  @Test func aReplayReportsOnlyTheAnswerThatDiffers() throws {
    let transcript = try Transcript(
      """
      $ transit show T-1 --json
      exit 0
        {"name": "Fix login redirect"}
      $ transit show T-3 --json
      exit 0
        {"status": "idea"}
      """)
    let breaks = try firstRelease.replay(transcript)
    #expect(breaks.count == 1)
    #expect(breaks.first?.contains(#"answer.status was "idea", and is "done"."#) == true)
  }

  @Test(arguments: ["$ transit list", "$ transit list\n  []", "transit list\nexit 0", "$ true\nexit 0\n[]"])
  func aDamagedTranscriptIsRefused(text: String) {
    #expect(throws: (any Error).self) { try Transcript(text) }
  }
}
