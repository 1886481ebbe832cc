import Platform
import TestSupport

/// The page of `transit serve` in Chromium, which a Python script drives.
struct PageTimes {
  let workload: Workload

  private static let project = FilePath(#filePath).parent.parent.parent

  func measure() throws -> String {
    let python = Self.project / ".build/clients/bin/python"
    let script = Self.project / "Tests/Clients/page_times.py"
    return try workload.repo.run([python.string, "-B", script.string]).text
  }
}
