import Testing
import TransitModel

@Suite struct ClaimsTests {
  private let ids = (0..<5).map { UniqueID.project(stem: "\($0)") }

  @Test func aTaskInTheChainGetsNoSecondNumber() {
    let chain = Claims([Claim(number: 1, task: ids[0])])
    #expect(chain.additions(numbering: [ids[0], ids[1]], keeping: []) == [Claim(number: 2, task: ids[1])])
  }

  @Test func newNumbersLieAboveEveryNumberInUse() {
    let chain = Claims([Claim(number: 1, task: ids[0])])
    let existing = [Claim(number: 1, task: ids[1]), Claim(number: 5, task: ids[2]), Claim(number: 9, task: ids[0])]
    #expect(
      chain.additions(numbering: [ids[3]], keeping: existing) == [
        Claim(number: 5, task: ids[2]), Claim(number: 9, task: ids[0]), Claim(number: 10, task: ids[3]),
      ])
  }

  @Test func aLeapOfMoreThanTenThousandIsASlip() {
    let chain = Claims([Claim(number: 5, task: ids[0])])
    #expect(chain.ceiling(considering: [10_005]) == 10_005)
    #expect(chain.ceiling(considering: [10_006]) == 5)
    #expect(chain.ceiling(considering: Array(6...20_000) + [999_999]) == 20_000)
    #expect(Claims().ceiling(considering: [999_999]) == 999_999)
  }
}
