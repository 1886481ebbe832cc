import TestSupport
import Testing
import TransitModel

@Suite struct LifecycleTests {
  @Test(arguments: 1...10) func theStatusRulesHoldOverAnyWalk(seed: Int) {
    var random = SeededRandom(seed: seed)
    var state = Lifecycle(status: .idea, lastChange: Timestamp(milliseconds: 0), completion: nil)
    for step in 1...500 {
      let status = random.pick(Status.allCases)
      let time = Timestamp(milliseconds: Int64(step))
      let next = state.moved(to: status, at: time)
      if status == state.status {
        #expect(next == state)
      } else {
        let isClosed = status == .done || status == .abandoned
        #expect(next == Lifecycle(status: status, lastChange: time, completion: isClosed ? time : nil))
      }
      state = next
    }
  }

  @Test func aSlowClockDoesNotLoseToItsOwnPast() {
    let early = Timestamp(milliseconds: 5)
    let late = Timestamp(milliseconds: 900)
    #expect(early.after(late) == Timestamp(milliseconds: 901))
    #expect(late.after(early) == late)
  }
}
