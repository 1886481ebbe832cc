import Terminal
import TransitKit

extension Form {
  /// What a control is for.
  enum Role: Equatable, Sendable {
    case name, description, status, comment
    /// A project's colour, as swatches and as text.
    case swatch, color
    case gitRepo
    /// A declared field that one control holds.
    case field(Field)
    /// The two halves of an entry of a map.
    case key(Field)
    case value(Field)

    var label: String {
      switch self {
      case .name: "Name"
      case .description: "Description"
      case .status: "Status"
      case .comment: "Comment"
      case .swatch: "Colour"
      case .gitRepo: "Git URL"
      case .field(let field), .key(let field): field.label
      case .color, .value: ""
      }
    }

    var isKey: Bool { if case .key = self { true } else { false } }
    var isValue: Bool { if case .value = self { true } else { false } }
  }

  /// A box to type in, or a row of options to choose from.
  struct Control: Equatable, Sendable {
    let role: Role
    var input = TextField()
    /// A control that has options takes no text.
    var options: [Line] = []
    var chosen: Int?
    var placeholder = ""

    init(_ role: Role, _ text: String = "", placeholder: String = "") {
      self.role = role
      self.placeholder = placeholder
      input = TextField(text, multiline: role == .description || role == .comment)
    }

    init(_ role: Role, options: [Line], chosen: Int?) {
      self.role = role
      self.options = options
      self.chosen = chosen
    }

    var takesText: Bool { options.isEmpty }

    /// The two controls for one entry of a map.
    static func pair(of field: Field, key: String = "", value: String = "") -> [Control] {
      [Control(.key(field), key, placeholder: "key"), Control(.value(field), value, placeholder: "value")]
    }
  }
}
