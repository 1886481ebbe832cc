/// Waits with `select`, for systems whose `poll` cannot watch a terminal.
package enum Selecting {
  /// The descriptors that can be read, once any can or the time is up. A signal ends the wait too.
  ///
  /// - Parameter milliseconds: A negative number waits for ever.
  package static func readable(among descriptors: [Int32], within milliseconds: Int32) -> Set<Int32> {
    let mostDescriptors = Int32(MemoryLayout<fd_set>.size * 8)
    let watched = descriptors.filter { (0..<mostDescriptors).contains($0) }
    // The macros for these sets are not imported. On every supported processor, bit N of the set is descriptor N.
    var set = fd_set()
    withUnsafeMutableBytes(of: &set) { bits in
      for descriptor in watched { bits[Int(descriptor) / 8] |= 1 << UInt8(descriptor % 8) }
    }
    let count = (watched.max() ?? -1) + 1
    var time = timeval(tv_sec: Int(milliseconds / 1000), tv_usec: suseconds_t(milliseconds % 1000 * 1000))
    let ready = milliseconds < 0 ? select(count, &set, nil, nil, nil) : select(count, &set, nil, nil, &time)
    guard ready > 0 else { return [] }
    return withUnsafeBytes(of: set) { bits in Set(watched.filter { bits[Int($0) / 8] & 1 << UInt8($0 % 8) != 0 }) }
  }
}
