import Platform
import TransitKit

/// The memory that an import may take. Running out would abort the program, so each step first asks whether it fits.
struct MemoryBudget {
  /// What each thing takes at an import's peak, in bytes. They are measured, and rounded up.
  enum Cost {
    /// A byte of the input, while it is decoded and parsed.
    static let inputByte = 5
    /// A JSON value with its key, or a cell or line of text.
    static let value = 160
    /// A block of Markdown in cmark's tree.
    static let markdownBlock = 500
    /// A task's file that is to be written, apart from its text.
    static let task = 5000
    /// A comment's file that is to be written, apart from its text.
    static let comment = 1500
    /// A byte of a file that is to be written. The plan, its rehearsal and the journal each hold it.
    static let writtenByte = 7
  }

  private let bytes: Int

  /// What the process may use, less what the program needs for itself.
  static var ofProcess: MemoryBudget {
    let total = CurrentProcess.availableMemory
    let reserved = min(total / 4, 400 << 20)
    return MemoryBudget(bytes: total - reserved)
  }

  init(bytes: Int) { self.bytes = bytes }

  /// How many things of one cost fit beside what is `used`.
  func room(for cost: Int, beside used: Int = 0) -> Int { max(0, bytes - used) / cost }

  /// Refuses the import of `name` unless the bytes that it needs fit.
  func require(_ needed: Int, for name: String) throws(TransitError) {
    guard needed <= bytes else { throw refusal(of: name) }
  }

  func refusal(of name: String) -> TransitError {
    .refusal(
      at: name, "Importing this would take more than the \(bytes >> 20) MiB of memory that Transit can use here.",
      fix: "Export it in parts, or import it where there is more memory.")
  }
}
