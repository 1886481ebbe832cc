import TestSupport
import Testing
import TransitKit

@Suite struct PublicInterfaceTests {
  @Test func aProgramCanKeepTasks() throws {
    let repo = try Sandbox().tracker()
    let tracker = try Tracker.open(in: repo)
    let project = try tracker.addProject(ProjectEdit(name: "iOS", color: ProjectColor("teal")))
    let added = try tracker.add(TaskDraft(name: "Crash on launch", type: .bug, project: "ios"))
    #expect(added.task.number == 1 && added.task.project == project && added.whyProvisional == nil)

    var edit = TaskEdit()
    edit.tagsToAdd = ["urgent"]
    #expect(try tracker.edit("T-1", edit).isChange)
    #expect(try !tracker.edit("T-1", edit).isChange)
    #expect(try tracker.move(["T-1"], to: .inProgress, ifStatus: .idea).map(\.after) == tracker.tasks())
    #expect(
      #expect(throws: TransitError.self) { try tracker.move(["T-1"], to: .inProgress, ifStatus: .idea) }?.code
        == .statusChanged)
    #expect(try Tracker(directory: repo.path.string).task("1").tags == ["urgent"])
  }
}
