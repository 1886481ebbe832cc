import Platform
import Testing

@Suite struct SubprocessTests {
  @Test func moreInputAndOutputThanAPipeHoldsDoNotDeadlock() throws {
    let bytes = [UInt8](repeating: UInt8(ascii: "A"), count: 1 << 20)
    #expect(try Subprocess(["cat"], environment: .current, input: bytes).run().output == bytes)
    #expect(try Subprocess(["true"], environment: .current, input: bytes).run().succeeded)
  }

  @Test func aDeadlineEndsEvenAChildThatIgnoresIt() throws {
    let script = "trap '' TERM; sleep 600 & wait"
    let deadline = Deadline(after: .milliseconds(300))
    let result = try Subprocess(["sh", "-c", script], environment: .current, attachment: .detached(until: deadline))
      .run()
    #expect(result.timedOut)
    #expect(result.status > 128)
  }

  @Test func aMissingProgramIsAnError() {
    #expect(throws: SystemError.self) { try Subprocess(["no-such-program"], environment: .current).run() }
  }
}
