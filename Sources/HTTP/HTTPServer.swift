import CEvent
import Platform
import Synchronization

/// An HTTP server on libevent's evhttp, which parses the requests and refuses those that are malformed or too large.
///
/// One thread does all the reading and writing, and never waits for a client. An answer may come from any thread.
package final class HTTPServer {
  /// Call it exactly once.
  package typealias Reply = @Sendable (HTTPResponse) -> Void
  /// It runs on the server's thread, so it must hand any slow work to another.
  package typealias Handler = (HTTPRequest, @escaping Reply) -> Void

  /// The answers that other threads have given, until the server's thread sends them.
  private final class Outbox: Sendable {
    let answers = Mutex([(serial: Int, response: HTTPResponse)]())
    let doorbell: Doorbell

    init() throws(SystemError) { doorbell = try Doorbell() }
  }

  /// A client that sends nothing for this long is cut off.
  package static let idleSeconds: Int32 = 15
  private static let mostHeaderBytes = 32 << 10

  private let base: OpaquePointer
  private let http: OpaquePointer
  private let outbox: Outbox
  private var handler: Handler?
  /// evhttp keeps a request until it is answered, even if its client has gone.
  private var unanswered: [Int: OpaquePointer] = [:]
  private var lastSerial = 0

  package init(mostBodyBytes: Int) throws(SystemError) {
    outbox = try Outbox()
    // Each failure is reported by whoever meets it.
    event_set_log_callback { _, _ in }
    guard let base = event_base_new() else { throw SystemError("start", "the server") }
    guard let http = evhttp_new(base) else {
      event_base_free(base)
      throw SystemError("start", "the server")
    }
    self.base = base
    self.http = http
    evhttp_set_max_body_size(http, mostBodyBytes)
    evhttp_set_max_headers_size(http, Self.mostHeaderBytes)
    evhttp_set_timeout(http, Self.idleSeconds)
    evhttp_set_allowed_methods(http, .max)
  }

  deinit {
    evhttp_free(http)
    event_base_free(base)
  }

  /// - Parameter port: 0 takes any that is free.
  /// - Returns: The port.
  package func listen(on host: String, port: UInt16) throws(SystemError) -> UInt16 {
    // A name that cannot be looked up leaves `errno` as it was.
    errno = EADDRNOTAVAIL
    guard let bound = evhttp_bind_socket_with_handle(http, host, port) else {
      throw SystemError("listen on", "\(host):\(port)")
    }
    // The port is at the same place in the addresses of IPv4 and IPv6.
    var address = sockaddr_in6()
    var length = socklen_t(MemoryLayout<sockaddr_in6>.size)
    let status = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        getsockname(evhttp_bound_socket_get_fd(bound), $0, &length)
      }
    }
    guard status == 0 else { throw SystemError("listen on", "\(host):\(port)") }
    return UInt16(bigEndian: address.sin6_port)
  }

  /// Serves until the process ends. It returns only by throwing.
  package func run(_ handler: @escaping Handler) throws(SystemError) -> Never {
    self.handler = handler
    let server = Unmanaged.passUnretained(self).toOpaque()
    evhttp_set_gencb(
      http,
      { request, server in
        guard let request, let server else { return }
        Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().receive(request)
      }, server)
    let ringing = event_new(
      base, outbox.doorbell.descriptor, Int16(EV_READ | EV_PERSIST),
      { _, _, server in
        guard let server else { return }
        Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().sendAnswers()
      }, server)
    defer { if let ringing { event_free(ringing) } }
    if let ringing, event_add(ringing, nil) == 0 { event_base_dispatch(base) }
    throw SystemError("run", "the server")
  }

  private func receive(_ request: OpaquePointer) {
    lastSerial += 1
    unanswered[lastSerial] = request
    handler?(HTTPRequest(request)) { [outbox, serial = lastSerial] response in
      outbox.answers.withLock { $0.append((serial, response)) }
      outbox.doorbell.ring()
    }
  }

  private func sendAnswers() {
    outbox.doorbell.silence()
    for (serial, response) in outbox.answers.withLock({ exchange(&$0, with: []) }) {
      guard let request = unanswered.removeValue(forKey: serial) else { continue }
      for (name, value) in response.headers {
        evhttp_add_header(evhttp_request_get_output_headers(request), name, value)
      }
      evbuffer_add(evhttp_request_get_output_buffer(request), response.body, response.body.count)
      evhttp_send_reply(request, response.status.rawValue, response.status.reason, nil)
    }
  }
}

extension HTTPRequest {
  fileprivate init(_ request: OpaquePointer) {
    method =
      switch evhttp_request_get_command(request) {
      case EVHTTP_REQ_GET: .get
      case EVHTTP_REQ_POST: .post
      default: .other
      }
    path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request)).map { String(cString: $0) } ?? ""

    var headers: [String: String] = [:]
    var entry = evhttp_request_get_input_headers(request).pointee.tqh_first
    while let header = entry?.pointee {
      let name = String(cString: header.key).lowercased()
      let value = String(cString: header.value)
      headers[name] = headers[name].map { "\($0),\(value)" } ?? value
      entry = header.next.tqe_next
    }
    self.headers = headers

    let buffer = evhttp_request_get_input_buffer(request)
    let length = evbuffer_get_length(buffer)
    body = [UInt8](unsafeUninitializedCapacity: length) { bytes, count in
      count = max(0, evbuffer_copyout(buffer, bytes.baseAddress, length))
    }
  }
}
