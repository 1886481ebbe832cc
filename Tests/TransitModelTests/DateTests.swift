import Testing
import TransitModel

@Suite struct DateTests {
  private let plusTwo = Zone { _ in 7200 }

  @Test(arguments: [
    ("2027-01-15", "2027-01-14T22:00:00.000Z"), ("2027/1/15", "2027-01-14T22:00:00.000Z"),
    ("15 Jan 2027", "2027-01-14T22:00:00.000Z"), ("Jan 15, 2027", "2027-01-14T22:00:00.000Z"),
    ("Friday, 15th January 2027", "2027-01-14T22:00:00.000Z"), ("2027-01-15 09:30", "2027-01-15T07:30:00.000Z"),
    ("2027-01-15 9:30 pm", "2027-01-15T19:30:00.000Z"), ("2027-01-15T09:30:00.1239Z", "2027-01-15T09:30:00.123Z"),
    ("2027-01-15T09:30:00-05:30", "2027-01-15T15:00:00.000Z"),
    ("2027-01-15 09:30:00 +0100", "2027-01-15T08:30:00.000Z"),
    ("20270115T093000Z", "2027-01-15T09:30:00.000Z"), ("2028-02-29 00:00 UTC", "2028-02-29T00:00:00.000Z"),
    ("1969-12-31T23:59:59.5Z", "1969-12-31T23:59:59.500Z"),
  ])
  func spellings(text: String, moment: String) throws {
    #expect(try WrittenDate(typed: text).moment(in: plusTwo).description == moment)
  }

  @Test(arguments: [
    "03/04/2027", "2027-02-31", "31 February 2027", "2100-02-29", "2027-13-01", "2027-01-15 25:00",
    "2027-01-15T09:30Zjunk", "2027-01", "soon", "",
  ])
  func nothingIsGuessed(text: String) {
    #expect(throws: TransitError.self) { try WrittenDate(typed: text) }
  }

  @Test(arguments: [
    ("today", "2026-12-25"), ("Tomorrow", "2026-12-26"), ("yesterday", "2026-12-24"), ("mon", "2026-12-28"),
    ("friday", "2027-01-01"), ("3d", "2026-12-28"), ("2w", "2027-01-08"),
  ])
  func relativeDays(text: String, day: String) throws {
    let friday = try #require(Day(year: 2026, month: 12, day: 25))
    #expect(try Day(typed: text, today: friday).description == day)
  }

  @Test(arguments: [("friday", "2026-12-25"), ("thu", "2026-12-24"), ("saturday", "2026-12-19"), ("2w", "2026-12-11")])
  func relativeDaysGoingBack(text: String, day: String) throws {
    let friday = try #require(Day(year: 2026, month: 12, day: 25))
    #expect(try Day(typed: text, today: friday, going: .back).description == day)
  }

  @Test func ordinalsRoundTrip() {
    let startOfYear1 = -719_162
    let endOfYear9999 = 2_932_896
    for ordinal in stride(from: startOfYear1, through: endOfYear9999, by: 367) {
      #expect(Day(ordinal: ordinal).ordinal == ordinal)
    }
    #expect(Day(ordinal: 20_812).description == "2026-12-25")
  }
}
