import TransitKit
import TransitOperations

/// What `help`, `config` and `hooks` print under `--json`.
extension JSON {
  init(_ command: Command) {
    let options = command.options.map { option -> JSON in
      ["flag": .string(option.spelling), "value": JSON(option.value?.name), "help": .string(option.help)]
    }
    self = [
      "command": .string(command.name),
      "summary": .string(command.summary),
      "usage": .string(command.usage),
      "options": .array(options),
    ]
  }

  init(settings: [Setting], in tracker: Tracker) {
    self = .object(settings.map { ($0.key, JSON(tracker.settings.value(of: $0))) })
  }

  init(_ statuses: [HookStatus]) {
    let hooks = statuses.map { status -> JSON in
      [
        "hook": .string(status.hook.rawValue),
        "state": .string(status.state.rawValue),
        "path": .string(status.path.string),
        "line": .string(status.hook.line),
        "note": JSON(status.note),
      ]
    }
    self = .array(hooks)
  }
}
