/// The versions of one file in a merge.
struct MergeSides {
  /// Where the versions come from, which decides how they are dated and whether a loser matters.
  enum Source {
    case commits
    /// Cut out of conflict markers, so they have only their own dates to go by.
    case markers
    /// Two merge bases of a criss-cross merge. The result is only a base, so nothing is lost.
    case mergeBases
  }

  let path: String
  /// Empty if each side added the file.
  let base: [UInt8]
  let ours: [UInt8]
  let theirs: [UInt8]
  var source = Source.commits
}
