import TransitKit
import UnicodeText

/// The names of the months in Spanish, Portuguese, French and German, in which Jira and Notion write dates.
enum ForeignMonths {
  private static let names = [
    "Jan": ["enero", "janeiro", "janvier", "januar"], "Feb": ["febrero", "fevereiro", "fevrier", "februar"],
    "Mar": ["marzo", "marco", "mars", "marz", "mrz"], "Apr": ["abril", "avril", "april"],
    "May": ["mayo", "maio", "mai"],
    "Jun": ["junio", "junho", "juin", "juni"], "Jul": ["julio", "julho", "juillet", "juli"],
    "Aug": ["agosto", "aout", "august"], "Sep": ["septiembre", "setembro", "septembre", "september"],
    "Oct": ["octubre", "outubro", "octobre", "oktober"], "Nov": ["noviembre", "novembro", "novembre", "november"],
    "Dec": ["diciembre", "dezembro", "decembre", "dezember"],
  ]

  /// Respells a date like `05/août/25 2:47 p. m.` or `6 de abril de 2026` in English. Nil for any other text.
  static func inEnglish(_ text: String) -> String? {
    guard text.utf8.count < 100 else { return nil }
    let day = text.prefix(while: \.isNumber)
    let plain = text[day.endIndex...].replacing(" de ", with: " ")
    let fromMonth = plain.drop(while: "/.- ".contains)
    let word = fromMonth.prefix(while: \.isLetter)
    let start = String(word).plainWord
    let matches = names.filter { $0.value.contains { $0.hasPrefix(start) } }
    guard !day.isEmpty, start.count >= 3, matches.count == 1, let month = matches.first?.key else { return nil }
    let rest = fromMonth[word.endIndex...].drop(while: "/.- ".contains)
    return "\(day)/\(month)/" + rest.replacing(/([ap])\.\s?m\./.ignoresCase()) { "\($0.1)m" }
  }
}
