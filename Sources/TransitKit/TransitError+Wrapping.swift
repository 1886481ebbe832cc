import Git
import Platform

extension TransitError {
  /// Any failure in the terms that users and programs see.
  package init(wrapping error: any Error) {
    switch error {
    case let error as TransitError:
      self = error
    case is Overtaken:
      self.init(.gitFailed, "Another process changed the branch or the files meanwhile.", fix: "Try again.")
    case let error as GitError:
      self.init(.gitFailed, error.description, fix: "Mend what git reports, then try again.")
    case let error as SystemError where error.isFailureToStartGit:
      self.init(.gitFailed, error.description, fix: "Install git and put it on the PATH.")
    case let error as SystemError:
      self.init(.ioFailed, error.description, fix: "\(error.remedy), then try again.")
    default:
      self.init(.ioFailed, "\(error).", fix: "Try again.")
    }
  }
}

extension SystemError {
  fileprivate var isFailureToStartGit: Bool { operation == "run" && subject == "git" }

  fileprivate var remedy: String {
    if isOutOfSpace { return "Free some space" }
    return isForbidden ? "Check its permissions" : "Check the path and its disk"
  }
}

/// Runs `body`, giving its failure the one type that the public interface throws.
func wrappingErrors<Value>(_ body: () throws -> Value) throws(TransitError) -> Value {
  do {
    return try body()
  } catch {
    throw TransitError(wrapping: error)
  }
}
