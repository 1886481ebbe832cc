/// A folder with all that is below it. Symbolic links are never followed.
extension FileSystem {
  /// Everything below a folder that is not itself a folder, as sorted paths from there.
  package func files(below folder: FilePath) throws(SystemError) -> [String] {
    var found: [String] = []
    for entry in try entries(of: folder) {
      if entry.kind == .folder {
        found += try files(below: folder.appending(entry.name)).map { entry.name + "/" + $0 }
      } else {
        found.append(entry.name)
      }
    }
    return found.sorted()
  }

  /// Removes a folder with all that it holds, unless it is gone already.
  package func removeAll(at folder: FilePath) throws(SystemError) {
    if try status(of: folder)?.kind == .folder {
      for entry in try entries(of: folder) { try removeAll(at: folder.appending(entry.name)) }
    }
    try remove(folder)
  }

  /// Removes the folders below this one that hold no file.
  package func removeEmptyFolders(below folder: FilePath) throws(SystemError) {
    for entry in try entries(of: folder) where entry.kind == .folder {
      let inner = folder.appending(entry.name)
      try removeEmptyFolders(below: inner)
      if try entries(of: inner).isEmpty { try remove(inner) }
    }
  }
}
