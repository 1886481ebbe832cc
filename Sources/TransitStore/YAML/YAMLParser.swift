import CYaml
import TransitModel

/// Builds nodes from libyaml's events.
struct YAMLParser: ~Copyable {
  struct Failure: Error {
    let offset: Int
    let reason: String
    /// Whether a limit was passed, so that no repair should be tried.
    var isPastLimit = false
  }

  struct Parsed {
    /// Nil for a text with nothing but comments.
    var root: YAMLNode?
    /// The anchored nodes that some alias refers to.
    var aliased: [String: YAMLNode] = [:]
  }

  private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
  private let text: MaskedText
  private let range: Range<Int>
  private var anchors: [String: YAMLNode] = [:]
  private var parsed = Parsed()

  /// Parses part of a text. The offsets in the result are from the start of the whole.
  static func parse(_ text: MaskedText, in range: Range<Int>) -> Result<Parsed, Failure> {
    text.bytes[range].withUnsafeBufferPointer { input in
      guard let start = input.baseAddress, !input.isEmpty else { return .success(Parsed()) }
      var parser = YAMLParser(text: text, range: range)
      yaml_parser_set_input_string(parser.parser, start, input.count)
      do throws(Failure) {
        return .success(try parser.document())
      } catch {
        return .failure(error)
      }
    }
  }

  private init(text: MaskedText, range: Range<Int>) {
    self.text = text
    self.range = range
    yaml_parser_initialize(parser)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  private enum Event {
    case leaf(YAMLNode)
    /// The start of a collection, still empty.
    case open(YAMLNode)
    case close(end: Int)
    case finish
  }

  private mutating func document() throws(Failure) -> Parsed {
    parsed.root = try node(startingWith: next(), depth: 0)
    if parsed.root != nil, let extra = try node(startingWith: next(), depth: 0) {
      throw Failure(offset: extra.range.lowerBound, reason: "a second document starts here")
    }
    return parsed
  }

  /// Nil if the event ends a collection or the text.
  private mutating func node(startingWith event: Event, depth: Int) throws(Failure) -> YAMLNode? {
    let result: YAMLNode
    switch event {
    case .close, .finish:
      return nil
    case .leaf(let leaf):
      result = leaf
      if case .alias(let name) = leaf.content { parsed.aliased[name] = anchors[name] }
    case .open(let collection):
      result = try filling(collection, depth: depth)
    }
    if let anchor = result.anchor { anchors[anchor] = result }
    return result
  }

  /// Reads the children of a collection that has just been opened, and returns it with them.
  private mutating func filling(_ empty: YAMLNode, depth: Int) throws(Failure) -> YAMLNode {
    let start = empty.range.lowerBound
    // libyaml slows quadratically with depth, so this must stop it early.
    guard depth < Limits.nesting else {
      throw Failure(offset: start, reason: "it nests deeper than \(Limits.nesting) levels", isPastLimit: true)
    }
    var children: [YAMLNode] = []
    var event = try next()
    while let child = try node(startingWith: event, depth: depth + 1) {
      children.append(child)
      event = try next()
    }

    // libyaml ends a block collection past any comments, at the next key. So only a closing bracket is trusted.
    var end = children.map(\.range.upperBound).max() ?? empty.range.upperBound
    if case .close(let mark) = event, empty.isFlow, followsClosingBracket(mark) { end = mark }

    var collection = empty
    collection.range = start..<max(start, end)
    collection.content = empty.items != nil ? .sequence(children) : .mapping(Self.pairs(of: children))
    return collection
  }

  private func followsClosingBracket(_ offset: Int) -> Bool { "]}".utf8.contains(text.bytes[max(0, offset - 1)]) }

  /// Pairs up the children of a mapping, which are keys and values in turn.
  private static func pairs(of children: [YAMLNode]) -> [YAMLNode.Pair] {
    stride(from: 1, to: children.count, by: 2).map { YAMLNode.Pair(key: children[$0 - 1], value: children[$0]) }
  }

  /// Takes libyaml's next event, passing over those that only frame the stream or a document.
  private func next() throws(Failure) -> Event {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) == 1 else {
        let reason = parser.pointee.problem.map { String(cString: $0) } ?? "it could not be parsed"
        throw Failure(offset: offset(parser.pointee.problem_mark), reason: reason)
      }
      defer { yaml_event_delete(&event) }
      let start = offset(event.start_mark)
      let span = start..<max(start, offset(event.end_mark))
      switch event.type {
      case YAML_SCALAR_EVENT:
        return .leaf(try scalar(event, span: span))
      case YAML_ALIAS_EVENT:
        return .leaf(YAMLNode(content: .alias(Self.string(event.data.alias.anchor) ?? ""), range: span))
      case YAML_SEQUENCE_START_EVENT:
        let data = event.data.sequence_start
        return .open(
          YAMLNode(
            content: .sequence([]), range: span, isFlow: data.style == YAML_FLOW_SEQUENCE_STYLE,
            anchor: Self.string(data.anchor), tag: Self.string(data.tag)))
      case YAML_MAPPING_START_EVENT:
        let data = event.data.mapping_start
        return .open(
          YAMLNode(
            content: .mapping([]), range: span, isFlow: data.style == YAML_FLOW_MAPPING_STYLE,
            anchor: Self.string(data.anchor), tag: Self.string(data.tag)))
      case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
        return .close(end: span.upperBound)
      case YAML_STREAM_END_EVENT, YAML_NO_EVENT:
        return .finish
      default:
        continue
      }
    }
  }

  private func scalar(_ event: yaml_event_t, span: Range<Int>) throws(Failure) -> YAMLNode {
    let data = event.data.scalar
    let style: YAMLNode.Style =
      switch data.style {
      case YAML_SINGLE_QUOTED_SCALAR_STYLE: .singleQuoted
      case YAML_DOUBLE_QUOTED_SCALAR_STYLE: .doubleQuoted
      case YAML_LITERAL_SCALAR_STYLE, YAML_FOLDED_SCALAR_STYLE: .block
      default: .plain
      }
    var content = span
    var range = span
    if style == .block {
      // A block scalar's first line is a header, and its span takes in the blank lines after it.
      let endOfHeader = min(text.bytes.endOfLine(at: span.lowerBound), span.upperBound)
      content = endOfHeader..<span.upperBound
      range = text.bytes.trimmingEnd(of: span)
    }
    guard let value = text.unmask(UnsafeBufferPointer(start: data.value, count: data.length), from: content) else {
      throw Failure(offset: span.lowerBound, reason: "an escape cannot be read")
    }
    return YAMLNode(
      content: .scalar(value, style), range: range, anchor: Self.string(data.anchor), tag: Self.string(data.tag))
  }

  private func offset(_ mark: yaml_mark_t) -> Int { min(range.lowerBound + mark.index, range.upperBound) }

  private static func string(_ pointer: UnsafeMutablePointer<yaml_char_t>?) -> String? {
    pointer.map { String(cString: $0) }
  }
}
