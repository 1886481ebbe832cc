import Testing
import TransitModel

@Suite struct AllocationsTests {
  private let ids = (0..<5).map { UniqueID.project(stem: "\($0)") }

  @Test func aTaskInTheChainGetsNoSecondNumber() {
    let chain = Allocations([Allocation(number: 1, task: ids[0])])
    #expect(chain.additions(numbering: [ids[0], ids[1]], keeping: []) == [Allocation(number: 2, task: ids[1])])
  }

  @Test func newNumbersLieAboveEveryNumberInUse() {
    let chain = Allocations([Allocation(number: 1, task: ids[0])])
    let existing = [
      Allocation(number: 1, task: ids[1]), Allocation(number: 5, task: ids[2]), Allocation(number: 9, task: ids[0]),
    ]
    #expect(
      chain.additions(numbering: [ids[3]], keeping: existing) == [
        Allocation(number: 5, task: ids[2]), Allocation(number: 9, task: ids[0]), Allocation(number: 10, task: ids[3]),
      ])
  }

  @Test func aLeapOfMoreThanTenThousandIsASlip() {
    let chain = Allocations([Allocation(number: 5, task: ids[0])])
    #expect(chain.ceiling(considering: [10_005]) == 10_005)
    #expect(chain.ceiling(considering: [10_006]) == 5)
    #expect(chain.ceiling(considering: Array(6...20_000) + [999_999]) == 20_000)
    #expect(Allocations().ceiling(considering: [999_999]) == 999_999)
  }
}
