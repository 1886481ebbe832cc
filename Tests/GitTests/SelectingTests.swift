import Platform
import Testing

@Suite struct SelectingTests {
  @Test func onlyWhatCanBeReadIsNamed() throws {
    let bells = try (0..<12).map { _ in try Doorbell() }
    let descriptors = bells.map(\.descriptor) + [-1]
    #expect(Selecting.readable(among: descriptors, within: 0).isEmpty)
    bells[2].ring()
    bells[9].ring()
    #expect(Selecting.readable(among: descriptors, within: -1) == [bells[2].descriptor, bells[9].descriptor])
  }
}
