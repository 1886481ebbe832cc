import JSONText
import TransitKit

extension Intent {
  private static let projectName = Parameter.text("name")
  private static let projectDescription = Parameter.text("description")
  private static let color = Parameter.text("color")
  private static let gitRepo = Parameter.clearable("gitRepo", "URL")

  static let createProject = Intent(
    name: "create-project", toolName: "create_project", description: "Add a project. color is a name or hex.",
    effect: .adds, parameters: [projectName.required, projectDescription.required, color.required, gitRepo.optional],
    outputSchema: Schema.project
  ) { arguments, tracker in
    let values = try ProjectEdit(
      name: arguments.value(projectName), description: arguments.value(projectDescription),
      color: ProjectColor(arguments.value(color)), gitRepo: arguments.given(gitRepo))
    return Output(value: JSON(try tracker.addProject(values), activeTaskCount: 0))
  }
}
