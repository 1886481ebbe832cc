import JSONText
import UnicodeText

extension LinkScheme {
  /// Goes by the titles that the metadata's keys were made from, since an earlier file may have had other columns.
  init(ofSheetWith choices: [ColumnChoice]) {
    var roles: [String: ColumnRole?] = ["import.sourceId": .own(.displayId), "import.id": nil, "import.status": nil]
    for choice in choices where choice.title.lowercased() != "id" {
      roles["import." + choice.title.lowercased()] = .some(choice.role)
    }
    func role(of key: String) -> ColumnRole? {
      if let known = roles[key] { return known }
      let role = ColumnRole.meaning(ofTitle: String(key.trimmingPrefix("import.")))?.role
      roles[key] = .some(role)
      return role
    }

    self.init(reach: .tracker, matchesNames: true) { metadata in
      var links = ForeignLinks(ids: metadata.kept("sourceId"))
      for (key, text) in metadata.sorted(by: <) where !Vocabulary.meansNothing(text) {
        switch role(of: key) {
        case .own(.displayId), .own(.taskId): links.ids.append(text)
        case .parent: links.parents.append(text)
        case .blockedBy: links.blockers.append(text)
        case .blocks: links.blocked.append(text)
        case .relations: links.add(relations: JSON(cell: text)?.items ?? [])
        default: break
        }
      }
      return links
    }
  }
}

extension ForeignLinks {
  /// Plane lists each link at both of its tasks, as outgoing at the one that is blocked.
  fileprivate mutating func add(relations: [JSON]) {
    for relation in relations where relation.text("type") == "blocked_by" {
      guard let other = relation.text("issue") else { continue }
      if relation.text("direction") == "incoming" { blocked.append(other) } else { blockers.append(other) }
    }
  }
}
