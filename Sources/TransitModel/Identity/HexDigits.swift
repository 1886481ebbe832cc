/// Hex digits in ASCII.
///
/// Every command reads each task's id, and the processor cannot predict a branch on a random digit. So reading works
/// on bits, and has no branches.
extension UInt8 {
  /// Whether the byte is one of `0` to `9`, `A` to `F` and `a` to `f`.
  var isHexDigit: Bool {
    // Bit n is set if the nth character from "0" is a hex digit. A shift of 64 or more gives 0.
    let hexDigitBits: UInt64 = 0x007E_0000_007E_03FF
    let distanceFromZero = UInt64(self &- UInt8(ascii: "0"))
    return (hexDigitBits >> distanceFromZero) & 1 == 1
  }

  /// The value of a hex digit. For any other byte it means nothing.
  var hexDigitValue: UInt64 {
    // The low four bits of "0" to "9" are their values, and those of the letters are 9 less. Only letters have bit 6.
    let lowBits = UInt64(self & 0b1111)
    let oneIfLetter = UInt64(self >> 6)
    return lowBits &+ 9 &* oneIfLetter
  }

  /// The hex digit, in lower case, for a value below 16.
  init(hexDigitFor value: UInt8) {
    self = value < 10 ? UInt8(ascii: "0") + value : UInt8(ascii: "a") + value - 10
  }
}
