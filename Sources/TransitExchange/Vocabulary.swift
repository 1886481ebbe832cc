import TransitKit
import UnicodeText

/// Other trackers' words for statuses, types and priorities.
enum Vocabulary {
  /// Finds the status that a word, or the name of a list, means.
  static func status(for word: String) -> Status? {
    firstKnownStatus(for: word) ?? laterStatuses[word.plainWord.filter(\.isLetter)]
  }

  /// The same by the words of the first release. Identities depend on these, so no word may be added or removed.
  static func firstKnownStatus(for word: String) -> Status? {
    // Boards number their lists, and count their cards: "2. Doing (3)".
    let letters = word.bareWord.filter(\.isLetter)
    if let status = try? Status(typed: letters) { return status }
    if let status = Status(foreign: letters) { return status }
    guard let firstWord = word.split(whereSeparator: { !$0.isLetter }).first else { return nil }
    let opening = String(firstWord).bareWord
    return decidingFirstWords.contains(opening) ? firstKnownStatus(for: opening) : nil
  }

  /// Finds the type that a word means. A label may be scoped, as in `type: bug` and `kind/feature`.
  static func type(for word: String) -> TaskType? {
    let unscoped = String(word.bareWord.trimmingPrefix("type").trimmingPrefix("kind"))
    if let type = try? TaskType(typed: unscoped) { return type }
    return types[unscoped]
  }

  /// The same for a word that the source calls a type. As a mere label, these further words would say too little.
  static func type(stated word: String) -> TaskType? { type(for: word) ?? statedTypes[word.plainWord] }

  /// Finds the priority that a word means, also in the likes of `🔴 High` and `P1 - High`.
  static func priority(for word: String) -> Priority? {
    let lastWord = word.split { !$0.isLetter }.last.map(String.init)
    for spelling in [word.plainWord, lastWord?.plainWord ?? ""] {
      let text = String(spelling.trimmingPrefix("priority"))
      if let value = try? TaskField.priority.field.value(stated: text) { return TaskField.priority.unwrap(value) }
      if let priority = priorities[text] { return priority }
    }
    return nil
  }

  /// Whether a tracker writes this where a field has no value.
  static func meansNothing(_ text: String) -> Bool {
    text.isBlank || text.trimmed == "-" || ["none", "nopriority", "unassigned", "null"].contains(text.plainWord)
  }

  /// Words that tell the status of a phrase that they start: "Done this week", but not "Almost done".
  private static let decidingFirstWords = [
    "done", "doing", "completed", "finished", "shipped", "released", "backlog", "todo",
  ]

  /// In English, Spanish, Portuguese, French and German.
  private static let laterStatuses = [String: Status](plainWordsOf: [
    .idea: [
      "unstarted", "por hacer", "tareas por hacer", "pendiente", "abierta", "abierto", "reabierta", "a fazer",
      "tarefas pendentes", "itens pendentes", "pendente", "aberto", "aberta", "reaberto", "à faire", "ouvert",
      "ouverte",
      "rouvert", "zu erledigen", "aufgaben", "offen", "neu", "erneut geöffnet",
    ],
    .inProgress: [
      "en curso", "en progreso", "en proceso", "em andamento", "em progresso", "en cours", "in Arbeit",
      "in Bearbeitung",
      "wird ausgeführt",
    ],
    .readyForReview: [
      "in QA", "in testing", "en revisión", "em revisão", "em análise", "en cours de revue", "revue en cours",
      "en revue",
      "wird überprüft", "in Prüfung",
    ],
    .done: [
      "finalizada", "finalizado", "listo", "hecho", "cerrada", "cerrado", "resuelta", "resuelto", "terminado",
      "completada", "completado", "concluído", "concluída", "itens concluídos", "feito", "fechado", "fechada",
      "resolvido", "terminé", "terminé(e)", "fini", "fermé", "fermé(e)", "résolu", "résolu(e)", "fertig", "erledigt",
      "geschlossen", "abgeschlossen", "gelöst",
    ],
    .abandoned: [
      "scrapped", "declined", "cancelada", "cancelado", "duplicada", "duplicado", "no se hará", "não vai ser feito",
      "não será feito", "annulé", "annulé(e)", "doublon", "ne sera pas fait", "abgebrochen", "storniert", "Duplikat",
      "wird nicht gemacht", "wird nicht erledigt",
    ],
  ])

  private static let types: [String: TaskType] = [
    "bugs": .bug, "defect": .bug, "bugfix": .bug, "regression": .bug, "enhancement": .feature, "story": .feature,
    "epic": .feature, "featurerequest": .feature, "task": .chore, "maintenance": .chore, "refactor": .chore,
    "spike": .research, "investigation": .research, "decision": .research,
  ]

  private static let statedTypes = [String: TaskType](plainWordsOf: [
    .bug: ["error", "erro", "bogue", "anomalie", "Fehler"],
    .chore: ["tarea", "tarefa", "tâche", "Aufgabe"],
    .feature: [
      "new feature", "improvement", "user story", "issue", "milestone", "sub-task", "historia", "mejora", "subtarea",
      "épica", "épico", "melhoria", "subtarefa", "amélioration", "sous-tâche", "Verbesserung", "Unteraufgabe",
    ],
  ])

  private static let priorities = [String: Priority](plainWordsOf: [
    .urgent: [
      "blocker", "la más alta", "muy alta", "crítica", "urgente", "mais alta", "la plus haute", "critique", "bloquant",
      "höchste", "sehr hoch", "kritisch", "dringend",
    ],
    .high: ["major", "alta", "alto", "haute", "élevée", "majeur", "hoch"],
    .medium: ["media", "medio", "moyenne", "moyen", "mittel"],
    .low: [
      "minor", "trivial", "deferred", "baja", "la más baja", "baixa", "mais baixa", "basse", "faible", "mineur",
      "niedrig", "niedrigste", "gering",
    ],
  ])
}

extension String {
  /// The letters and digits alone, in lower case, so that `Done 🎉` and `to-do` are texts that can be looked up.
  var bareWord: String { caseFolded.filter { $0.isLetter || ($0.isNumber && $0.isASCII) } }

  /// The bare word without accents. A text that is too long to be a known word gives none.
  var plainWord: String { utf8.count < 100 ? searchFolded.bareWord : "" }
}

extension Dictionary where Key == String {
  /// Looks up each meaning by the plain words of its spellings.
  init(plainWordsOf spellings: KeyValuePairs<Value, [String]>) {
    self.init(spellings.flatMap { meaning, words in words.map { ($0.plainWord, meaning) } }) { first, _ in first }
  }
}
