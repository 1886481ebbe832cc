"""The served page while others change the tasks, and while the server goes away."""

from browser import ServedTestCase
from playwright.sync_api import expect


class TogetherTests(ServedTestCase):
    def start_description(self, old: str, new: str) -> None:
        self.open_task("Fix login")
        self.click("Edit description")
        box = self.box("Description")
        box.fill(box.input_value().replace(old, new))

    def test_a_hand_edit_leaves_a_half_typed_text_alone(self) -> None:
        self.start_description("Last line.", "Last line, typed")
        path = self.task_file(1)
        path.write_text(path.read_text().replace("First line.", "By hand.").replace("type: bug", "type: chore # mine"))
        expect(self.page.get_by_role("button", name="Type: chore")).to_be_visible()
        self.page.keyboard.type(" on.")
        self.click("Save")
        self.expect_in_file(1, "By hand.\n\nMiddle.\n\nLast line, typed on.", "type: chore # mine")

    def test_a_pull_leaves_a_half_typed_form_alone(self) -> None:
        other = str(self.home / "other")
        self.execute("git", "add", "--all")
        self.execute("git", "commit", "--message", "Start")
        self.execute("git", "clone", ".", other)
        self.execute("transit", "-C", other, "edit", "2", "--name", "Night mode")
        self.execute("git", "-C", other, "commit", "--all", "--message", "Rename")
        self.click("Add a task")
        self.page.keyboard.type("Half")
        self.execute("git", "pull", other, "main")
        expect(self.card("Night mode")).to_be_attached()
        self.page.keyboard.type(" typed\n")
        expect(self.card("Half typed")).to_be_visible()
        self.expect_in_file(4, "name: Half typed")

    def test_two_tabs_edit_one_task(self) -> None:
        second = self.context.new_page()
        self.visit(self.server, second)
        self.open_task("Fix login", second)
        self.start_description("First line.", "From the first tab.")
        self.box("Due", second).fill("2031-01-15")
        self.box("Due", second).press("Enter")
        self.click("Edit description", second)
        self.box("Description", second).fill("First line.\n\nMiddle.\n\nFrom the second tab.")
        self.click("Save", second)
        self.expect_in_file(1, "From the second tab.")
        self.click("Save")
        self.expect_in_file(1, "From the first tab.\n\nMiddle.\n\nFrom the second tab.", "2031-01-15")
        expect(second.locator(".reading")).to_contain_text("From the first tab.")

    def test_two_changes_of_one_line_keep_the_loser_as_a_conflict(self) -> None:
        self.start_description("Middle.", "Mine.")
        self.execute("transit", "edit", "1", "-d", "First line.\n\nTheirs.\n\nLast line.")
        self.click("Save")
        self.expect_in_file(1, "Mine.")
        expect(self.page.locator(".toast.warning")).to_contain_text("transit conflicts")
        self.assertIn("Theirs.", self.execute("transit", "conflicts", "show", "1"))

    def test_typed_text_outlives_the_server(self) -> None:
        self.start_description("Middle.", "Typed while it stopped.")
        before = self.tracker_files()
        self.server.stop()
        self.click("Save")
        expect(self.page.locator(".composer .failure-text").first).to_contain_text("cannot be reached")
        self.assertEqual(self.tracker_files(), before)
        self.visit(self.serve(port=self.server.port))
        self.open_task("Fix login")
        self.click("Save")
        self.expect_in_file(1, "Typed while it stopped.")

    def test_an_open_tab_takes_the_token_of_a_new_run(self) -> None:
        self.server.stop()
        server = self.serve(port=self.server.port)
        expect(self.page.locator(".banner")).to_contain_text("token")
        self.execute("transit", "add", "Meanwhile")
        self.page.goto(server.url)
        expect(self.card("Meanwhile")).to_be_visible()
        expect(self.page.locator(".banner")).to_be_hidden()

    def test_a_task_from_another_branch_is_taken_before_it_is_changed(self) -> None:
        tree = str(self.home / "tree")
        self.execute("git", "add", "--all")
        self.execute("git", "commit", "--message", "Start")
        self.execute("git", "worktree", "add", "-b", "feature", tree)
        self.execute("transit", "-C", tree, "add", "Elsewhere")
        self.open_task("Elsewhere")
        self.page.keyboard.type("phigh\n")
        self.click("Take and change")
        self.expect_in_folder("tasks", "priority: high")

    def test_a_read_only_page_offers_no_change(self) -> None:
        self.visit(self.serve("--read-only"))
        expect(self.page.get_by_text("Read-only")).to_be_visible()
        self.card("Dark mode").click()
        expect(self.page.get_by_role("checkbox", name="Switch")).to_be_disabled()
        expect(self.page.locator("textarea:visible, button.primary:visible")).to_have_count(0)
