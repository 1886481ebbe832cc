@testable import TransitExchange

/// Small exports with invented content, in the shapes that the real programs write.
enum Exports {
  static let trello = """
    {"name": "Garden", "members": [{"id": "m1", "fullName": "Member"}],
     "lists": [{"id": "l1", "name": "2. Doing (3)"}, {"id": "l2", "name": "Done 🎉", "closed": true}, {"id": "l3", "name": "Seeds"}],
     "customFields": [{"id": "f1", "name": "Size", "options": [{"id": "o1", "value": {"text": "Large"}}]}],
     "cards": [
      {"id": "60000000aaaaaaaaaaaaaaa1", "name": "Dig", "desc": "Deep", "idList": "l1", "idMembers": ["m1"], "due": "2021-03-01T11:00:00.000Z",
       "labels": [{"name": "", "color": "red"}, {"name": "Bug"}], "badges": {"comments": 2}, "dateLastActivity": "2021-02-01T00:00:00.000Z",
       "customFieldItems": [{"idCustomField": "f1", "idValue": "o1", "value": null}], "attachments": [{"name": "Plan", "url": "https://example.com/a"}]},
      {"id": "60000001aaaaaaaaaaaaaaa2", "name": "Dig", "desc": null, "idList": "l2", "labels": null},
      {"id": "60000002aaaaaaaaaaaaaaa3", "name": "Sow", "idList": "l3"},
      {"id": "60000003aaaaaaaaaaaaaaa4", "name": "Lost", "idList": "gone"},
      {"id": "60000004aaaaaaaaaaaaaaa5", "name": "Put away", "idList": "l1", "closed": true}],
     "checklists": [
      {"id": "c1", "name": "Tools", "idCard": "60000000aaaaaaaaaaaaaaa1",
       "checkItems": [{"name": "Fork", "pos": 20, "state": "complete"}, {"name": "Spade", "pos": 10.5}]},
      {"id": "not-hex", "name": "Alone", "idCard": null, "checkItems": [{"name": "Water"}]}],
     "actions": [{"type": "commentCard", "date": "2021-01-20T00:00:00.000Z", "memberCreator": {"fullName": "Member"},
       "data": {"text": "Stony", "card": {"id": "60000000aaaaaaaaaaaaaaa1"}}}]}
    """

  static let github = """
    [{"number": 1, "title": "Crash", "body": "a\\r\\nb", "state": "OPEN", "labels": [{"name": "type: bug"}], "url": "https://example.com/o/app/issues/1",
      "createdAt": "2021-01-02T00:00:00Z", "comments": [{"author": {"login": "user1"}, "body": "Same", "createdAt": "2021-01-03T00:00:00Z"}]}]
    [{"number": 1, "title": "Floppies", "state": "closed", "state_reason": "not_planned", "html_url": "https://example.com/o/lib/issues/1",
      "created_at": "2021-01-01T00:00:00Z", "closed_at": "2021-01-05T00:00:00Z", "comments": 2, "assignees": [{"login": "user2"}]},
     {"number": 2, "title": "A pull request", "pull_request": {}}, {"number": 3, "title": "Bare"}]
    """

  static let taskwarrior = """
    {"uuid": "u1", "description": "Write", "status": "pending", "entry": "20201021T065209Z", "start": "20201022T000000Z", "depends": "u2,u3", "size": 3},
    {"uuid": "u2", "description": "Drop", "status": "deleted", "entry": "20201020T000000Z", "end": "20201023T000000Z", "project": "Home",
     "annotations": [{"entry": "20201022T000000Z", "description": "Why not"}], "due": "20201101T000000Z", "tags": ["next"]}
    """

  static let beads = """
    {"id": "x-1", "title": "One", "status": "in_progress", "issue_type": "bug", "priority": 0, "notes": "Hm", "dependencies": [{"depends_on_id": "x-2", "type": "blocks"}]}
    {"id": "x-2", "title": "Two", "status": "marinating", "issue_type": "convoy"}
    {"id": "x-2", "title": "Two", "status": "marinating", "issue_type": "convoy"}
    {"id": "x-2", "title": "Another two", "status": "tombstone", "created_at": "0001-01-01T00:00:00Z"}
    """

  static let todoText = """
    # Errands
    (A) 2021-01-01 Call @bank at 10:30 about https://example.com +Money +Chores due:2021-02-01 ref:7
    x 2021-01-05 2021-01-02 Buy milk @shop

    xylophone lesson due:someday
    xylophone lesson
    """

  static let markdown = """
    # Site

    Some words.

    ## In progress
    - [ ] Header #ui
      It is too tall.
      - [x] Measure
    ## Later things
    - A group
      - [x] Footer
    ```
    - [ ] An example
    ```
    """

  static let csv = """
    Name,Status,Tags,Due,Description,Owner
    Café,In Progress,"a, b",2027-01-25,"Say ""hi""
    twice",user1
    '=SUM(A1),Done,,,,

    """

  static let taskMaster = """
    {"master": {"tasks": [
      {"id": 2, "title": "Log in", "description": "By mail", "details": "A link", "testStrategy": "Click it", "status": "in-progress",
       "priority": "high", "dependencies": [1], "subtasks": [
        {"id": 1, "title": "Form", "status": "done", "dependencies": []},
        {"id": 2, "title": "Mail", "status": "pending", "dependencies": [1]},
        {"id": 3, "title": "Session", "status": "review", "dependencies": ["2.2"]}]},
      {"id": 1, "title": "Set up", "status": "done", "dependencies": []}], "metadata": {"created": "2025-06-01T00:00:00Z"}},
     "next": {"tasks": [{"id": 1, "title": "Plan", "status": "cancelled"}, {"id": "2", "title": "Build", "dependencies": ["1"]}]}}
    """

  static let obsidianTasks = """
    - [ ] #task Pay rent #home ⏫ 🔁 every month ➕ 2026-12-01 📅 2027-01-01 ⛔ ab12
    - [x] Find the bill 🆔 ab12 ✅ 2026-12-05 #paper
    - [ ] Ask why 📅 is a sign
    - [ ] Call [due:: 2027-02-01] [priority:: lowest]
    """

  static let all: [(ImportFormat, String)] = [
    (.trello, trello), (.github, github), (.taskwarrior, taskwarrior), (.beads, beads), (.todotxt, todoText),
    (.markdown, markdown), (.csv, csv), (.taskmaster, taskMaster), (.markdown, obsidianTasks), (.csv, Sheets.jira),
    (.csv, Sheets.todoist), (.csv, Sheets.plane),
  ]
}
