import Terminal
import TransitKit
import TransitPresentation

/// The parts of a task's detail that come from Markdown, rendered for one width.
struct RenderedDetail: Sendable {
  // What it was rendered from.
  private let description: String
  private let width: Int
  let comments: [TaskComment]

  let descriptionRows: [Row]
  let progress: ChecklistProgress
  /// The text of each of `comments`. Their headings are not kept, since those change with the time.
  let commentBodies: [[Line]]

  /// Renders the description and the comments, taking from `earlier` whichever of them has not changed.
  init(of task: TransitTask, comments: [TaskComment], width: Int, reusing earlier: RenderedDetail?) {
    description = task.description
    self.width = width
    self.comments = comments

    if let earlier, earlier.width == width, earlier.description == task.description {
      descriptionRows = earlier.descriptionRows
      progress = earlier.progress
    } else {
      descriptionRows = MarkdownLine.all(in: task.description, width: width).map(Self.row)
      progress = ChecklistProgress(of: task)
    }
    if let earlier, earlier.width == width, earlier.comments == comments {
      commentBodies = earlier.commentBodies
    } else {
      commentBodies = comments.map { $0.body(width: width) }
    }
  }

  private static func row(of rendered: MarkdownLine) -> Row {
    guard let position = rendered.checkbox else { return Row(rendered.line) }
    return Row(rendered.line, action: .tick(position: position))
  }
}
