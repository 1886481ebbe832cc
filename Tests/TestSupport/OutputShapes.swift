/// The program's JSON, as another program would declare it.
package struct TaskJSON: Decodable, Equatable, Sendable {
  package struct Item: Decodable, Equatable, Sendable {
    package let text: String
    package let checked: Bool
  }

  package struct Comment: Decodable, Equatable, Sendable {
    package let author: String?
    package let agent: Bool
    package let text: String
  }

  package struct Commit: Decodable, Equatable, Sendable {
    package let hash: String
    package let subject: String
  }

  package struct Link: Decodable, Equatable, Sendable {
    package let taskId: String?
    package let displayId: Int?
  }

  package struct Children: Decodable, Equatable, Sendable {
    package let total: Int
    package let done: Int
    package let abandoned: Int
  }

  package struct Claim: Decodable, Equatable, Sendable {
    package let actor: String
    package let branch: String?
    package let since: String
    package let until: String?
    package let state: String
    package let confirmed: Bool
  }

  package struct Version: Decodable, Equatable, Sendable {
    package let branch: String?
    package let workTree: String?
    package let status: String?
    package let author: String?
    package let date: String
    package let fields: [String]
  }

  package struct EarlierWork: Decodable, Equatable, Sendable {
    package let actor: String
    package let branch: String?
    package let ended: String
  }

  package let taskId: String
  package let displayId: Int?
  package let name: String
  package let status: String?
  package let type: String?
  package let projectId: String?
  package let projectName: String?
  package let tags: [String]?
  package let due: String?
  package let priority: String?
  package let assignee: String?
  package let milestone: String?
  package let parent: Link?
  package let blockedBy: [Link]
  package let blocked: Bool
  package let children: Children
  package let approved: Bool
  package let notices: [ProblemJSON]
  package let metadata: [String: String]?
  package let creationDate: String?
  package let lastStatusChangeDate: String?
  package let completionDate: String?
  package let path: String
  package let problems: [ProblemJSON]
  package let description: String?
  package let abandonedFrom: String?
  package let checklist: [Item]?
  package let comments: [Comment]?
  package let commits: [Commit]?
  package let claim: Claim?
  package let elsewhere: [Version]?
  package let earlierWork: EarlierWork?
  package let commentsElsewhere: [Comment]?
  package let commitsElsewhere: [Commit]?
}

package struct ProblemJSON: Decodable, Equatable, Sendable {
  package let path: String?
  package let line: Int?
  package let cause: String
  package let fix: String
}

package struct ProjectJSON: Decodable, Equatable, Sendable {
  package let projectId: String
  package let name: String
  package let description: String
  package let color: String
  package let gitRepo: String?
  package let activeTaskCount: Int
}

package struct BoardJSON: Decodable, Sendable {
  package struct Column: Decodable, Sendable {
    package let name: String
    package let count: Int
    package let tasks: [TaskJSON]
  }

  package let columns: [Column]
}

package struct DoctorJSON: Decodable, Sendable {
  package let problems: [ProblemJSON]
  package let fixed: [String]
}

package struct SyncJSON: Decodable, Sendable {
  package let received: Int
  package let sent: Int
  package let numbered: Int
  package let overwritten: Int
  package let closed: Int
}

package struct ConflictJSON: Decodable, Sendable {
  package let version: String
  package let displayId: Int?
  package let fields: [String]
  package let lost: String?
}

package struct HookJSON: Decodable, Sendable {
  package let hook: String
  package let state: String
  package let line: String
}

struct FailureJSON: Decodable {
  let error: String
  let hint: String
}

package struct ImportJSON: Decodable, Sendable {
  package let format: String
  package let created: Int
  package let updated: Int
  package let abandoned: Int
  package let skipped: Int
  package let unmapped: Int
  package let renumbered: Int
  package let comments: Int
  package let warnings: [String]
}
