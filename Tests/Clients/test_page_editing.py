"""Editing in the served page, with the mouse, a finger and the keyboard. Each test looks at the files afterwards."""

import json
import re

from browser import ServedTestCase
from playwright.sync_api import Locator, expect
from sandbox import HOSTILE


def middle(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class EditingTests(ServedTestCase):
    def drag_by_mouse(self, card: Locator, target: Locator) -> None:
        card.hover()
        self.page.mouse.down()
        self.page.mouse.move(*middle(target), steps=5)
        self.page.mouse.up()

    def test_dragging_by_mouse_and_undo(self) -> None:
        before = self.tracker_files()
        self.drag_by_mouse(self.card("Dark mode"), self.card("Fix login"))
        self.drag_by_mouse(self.card("Fix login"), self.column("In Progress"))
        self.expect_in_file(1, "status: in-progress")
        self.assertEqual(self.task_file(2).read_bytes(), before[self.task_file(2)])
        expect(self.page.locator("dialog")).to_have_count(0)
        self.click("Undo")
        self.expect_in_file(1, "status: idea")
        expect(self.column("Idea").locator(".card")).to_have_count(3)

    def test_dragging_by_touch_on_a_phone(self) -> None:
        self.page.set_viewport_size({"width": 360, "height": 740})
        self.page.get_by_role("button", name="Idea 3").tap()
        screen = self.context.new_cdp_session(self.page)

        def touch(kind: str, *places: tuple[float, float]) -> None:
            points = [{"x": x, "y": y} for x, y in places]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", middle(self.card("Dark mode")))
        expect(self.page.locator(".ghost")).to_be_visible()
        touch("touchMove", middle(self.page.get_by_role("button", name="Spec 0")))
        expect(self.page.locator(".drop-target")).to_contain_text("Spec")
        touch("touchEnd")
        self.expect_in_file(2, "status: spec")

    def test_the_add_form_has_every_field_and_keeps_a_refused_task(self) -> None:
        self.page.get_by_role("searchbox").fill("type:bug")
        expect(self.page.locator(".card")).to_have_count(1)
        self.click("Add a task")
        form = self.page.get_by_role("dialog", name="New task")
        self.box("Name").fill("Crash on save")
        self.box("Description").fill("It is **bad**.")
        self.click("Preview")
        expect(form.locator("strong")).to_have_text("bad")
        form.get_by_label("Priority").select_option("high")
        typed = {"Tags": "a, b", "Assignee": "kim", "Milestone": "v2", "Parent": "1", "Blocked by": "2, 3"}
        for label, text in {**typed, "Metadata": "seen=twice", "Due": "someday"}.items():
            form.get_by_label(label).fill(text)
        self.click("Add task")
        expect(form.get_by_role("alert")).to_contain_text("someday")
        form.get_by_label("Due").fill("2031-01-15")
        self.click("Add task")
        expect(self.card("Crash on save")).to_contain_text("blocked by T-2 and T-3")
        self.expect_in_file(4, "type: bug", "priority: high", "assignee: kim", "milestone: v2", "parent: ")
        self.expect_in_file(4, "2031-01-15", "seen: twice", "tags: [a, b]", "It is **bad**.")

    def test_every_field_changes_in_place(self) -> None:
        self.execute("transit", "project", "add", "API")
        self.open_task("Fix login")
        picks = {"Status": "spec", "Type": "chore", "Priority": "urgent", "Assignee": "kim", "Milestone": "v2"}
        for label, value in picks.items():
            self.page.get_by_role("button", name=f"{label}:").click()
            self.pick(value)
            self.expect_in_file(1, f"{label.lower()}: {value}")
        for control, value in {"Project: Web": "API", "Parent: None": "3", "Add to Blocked by": "dark"}.items():
            self.click(control)
            self.pick(value)
        self.click("Add to Tags")
        self.pick("auth")
        self.page.get_by_text("Metadata").click()
        for label, text in {"Name": "Mend login", "Due": "2031-01-15", "Add to Metadata": "seen=twice"}.items():
            self.box(label).fill(text)
            self.box(label).press("Enter")
        self.expect_in_file(1, "name: Mend login", "2031-01-15", "seen: twice", "auth", "parent: ", "blockedBy:")
        self.assertIn("Mend login", self.execute("transit", "list", "-p", "API"))
        for item in ["auth", "T-2", "seen"]:
            self.click(f"Remove {item}")
        self.wait_until(lambda: not re.search("auth|blockedBy|twice", self.task_file(1).read_text()))

    def test_a_checklist_a_comment_and_abandoning(self) -> None:
        self.open_task("Dark mode")
        self.page.get_by_role("checkbox", name="Switch").check()
        self.expect_in_file(2, "- [ ] Colours\n- [x] Switch")
        self.box("Comment").fill("Half of it is *done*.")
        self.click("Comment")
        expect(self.page.locator(".comments em")).to_have_text("done")
        expect(self.box("Comment")).to_have_value("")
        self.expect_in_folder("comments", "Half of it is *done*.")
        self.click("Abandon")
        self.expect_in_file(2, "status: abandoned")
        self.click("Restore")
        self.expect_in_file(2, "status: idea")

    def test_a_bulk_edit_is_one_undo(self) -> None:
        self.page.get_by_role("link", name="List").click()
        self.click("Name")
        expect(self.page.locator(".row .name")).to_have_text(["Dark mode", "Fix login", "Write guide"])
        for label in ["T-1", "T-3"]:
            self.page.get_by_role("checkbox", name=f"Mark {label}").check()
        self.page.get_by_role("toolbar").get_by_role("button", name="Priority").click()
        self.pick("high")
        for number in [1, 3]:
            self.expect_in_file(number, "priority: high")
        self.assertNotIn("priority", self.task_file(2).read_text())
        self.click("Undo")
        self.wait_until(lambda: all(b"priority: high" not in text for text in self.tracker_files().values()))

    def test_the_keyboard_alone(self) -> None:
        keyboard = self.page.keyboard
        keyboard.type("/login\n")
        expect(self.page.locator(".card")).to_have_count(1)
        keyboard.type("jL")
        self.expect_in_file(1, "status: planning")
        keyboard.type("phigh\n")
        self.expect_in_file(1, "priority: high")
        expect(self.card("Fix login")).to_contain_text("high")
        keyboard.press("Enter")
        expect(self.box("Name")).to_have_value("Fix login")
        keyboard.type("cBy keys")
        keyboard.press("Control+Enter")
        self.expect_in_folder("comments", "By keys")
        keyboard.press("Escape")
        expect(self.card("Fix login")).to_be_focused()
        keyboard.press("Escape")
        expect(self.page.locator(".card")).to_have_count(3)
        keyboard.type("hg  #ui\n")
        for number in [2, 3]:
            self.expect_in_file(number, "tags: [ui]")
        keyboard.type("aTyped\n")
        expect(self.card("Typed")).to_be_visible()
        self.expect_in_file(4, "name: Typed")

    def test_a_key_that_comes_before_a_dialog_is_reported_closed(self) -> None:
        self.open_task("Write guide")
        # Within one script, the browser has no chance to report the closing first.
        self.page.evaluate(
            """() => {
              document.querySelector("dialog").close();
              document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
            }"""
        )
        expect(self.card("Dark mode")).to_be_focused()
        expect(self.page.locator("dialog")).to_have_count(0)

    def test_a_closed_picker_that_still_has_the_focus_takes_no_key(self) -> None:
        self.page.keyboard.type("gp")
        self.page.get_by_role("combobox").evaluate(
            """(input) => {
              input.closest("dialog").close();
              input.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
            }"""
        )
        expect(self.card("Dark mode")).to_be_focused()

    def test_keys_go_to_the_card_that_was_last_open_or_added(self) -> None:
        self.open_task("Write guide")
        self.page.keyboard.type("J")
        expect(self.box("Name")).to_have_value("Dark mode")
        self.page.keyboard.press("Escape")
        expect(self.card("Dark mode")).to_be_focused()
        self.page.keyboard.type("x")
        self.expect_in_file(2, "status: abandoned")
        self.page.keyboard.type("aNew\n")
        expect(self.card("New")).to_be_focused()
        self.page.keyboard.type("x")
        self.expect_in_file(4, "status: abandoned")

    def test_a_blocker_can_be_picked_from_outside_the_search(self) -> None:
        self.page.keyboard.type("/login\n")
        expect(self.page.locator(".card")).to_have_count(1)
        self.page.keyboard.type("jBguide")
        self.page.get_by_role("option", name="T-3 Write guide").click()
        self.expect_in_file(1, "blockedBy:", "T-3")

    def test_marked_cards_are_claimed_together_or_not_at_all(self) -> None:
        self.execute("transit", "claim", "1", "--status", "idea", "--as", "agent")
        expect(self.card("Fix login")).to_contain_text("agent")
        for name in ["Write guide", "Dark mode", "Fix login"]:
            self.card(name).click(modifiers=["Control"])
        self.page.keyboard.type("w")
        expect(self.page.locator(".toast.failure")).to_contain_text("T-1")
        tasks = json.loads(self.execute("transit", "list", "--json"))
        self.assertEqual([task["displayId"] for task in tasks if task.get("claim")], [1])
        self.card("Fix login").click(modifiers=["Control"])
        self.page.keyboard.type("w")
        for number in [2, 3]:
            self.expect_in_file(number, "status: in-progress")
        self.page.keyboard.type("u")
        for number in [2, 3]:
            self.expect_in_file(number, "status: idea")

    def test_a_cancelled_form_comes_back_whole(self) -> None:
        self.click("Add a task")
        self.box("Name").fill("Half")
        self.page.get_by_label("Type").select_option("research")
        self.click("Cancel")
        self.click("Add a task")
        self.click("Add task")
        expect(self.card("Half")).to_be_visible()
        self.expect_in_file(4, "type: research")

    def test_the_inbox_approves_and_sends_back(self) -> None:
        self.execute("transit", "move", "1", "ready-for-implementation")
        self.execute("transit", "move", "2", "ready-for-review")
        self.page.get_by_role("link", name="Inbox").click()
        self.click("Approve T-1")
        self.expect_in_file(1, "approvalDate: ")
        self.click("Reject T-2")
        self.box("Comment").fill("The switch is missing.")
        self.click("Send back")
        self.expect_in_file(2, "status: in-progress")
        self.expect_in_folder("comments", "The switch is missing.")
        expect(self.page.get_by_text("Nothing waits for you.")).to_be_visible()

    def test_the_settings_and_the_plan(self) -> None:
        self.page.get_by_role("link", name="Settings").click()
        for noun, name in {"project": "API", "milestone": "v2"}.items():
            self.click(f"Add {noun}")
            self.box("Name").fill(name)
            self.click("Save")
            self.click(f"Edit {name}")
            self.box("Description").fill(f"About {name}")
            self.click("Save")
            self.expect_in_folder(f"{noun}s", f"About {name}")
        self.click("Archive API")
        self.expect_in_folder("projects", "archived: true")
        self.page.get_by_role("switch").click()
        self.wait_until(lambda: "sync = false" in (self.root / ".git/config").read_text())

        self.execute("transit", "edit", "1", "2", "--milestone", "v2")
        self.execute("transit", "edit", "3", "--blocked-by", "2")
        self.execute("transit", "done", "1")
        self.page.get_by_role("link", name="Plan").click()
        expect(self.page.locator(".milestone")).to_contain_text("1 of 2 done")
        expect(self.page.locator(".graph .name")).to_have_text(["Dark mode", "Write guide"])
        expect(self.page.locator(".throughput .value").last).to_have_text("1")

    def test_the_view_is_in_the_address(self) -> None:
        self.page.get_by_role("link", name="List").click()
        self.page.get_by_role("searchbox").fill("type:bug")
        expect(self.page.locator(".row .name")).to_have_text(["Fix login"])
        self.click("Fix login")
        self.page.reload()
        expect(self.box("Name")).to_have_value("Fix login")
        self.page.go_back()
        expect(self.page.locator("dialog")).to_have_count(0)
        expect(self.page.locator(".row .name")).to_have_text(["Fix login"])

    def test_only_the_cards_in_sight_are_drawn(self) -> None:
        (self.home / "many.md").write_text("".join(f"- [ ] Idea {number}\n" for number in range(300)))
        self.execute("transit", "import", str(self.home / "many.md"), "-p", "Web")
        expect(self.column("Idea").get_by_role("heading")).to_contain_text("303")
        self.assertLess(self.page.locator(".card").count(), 40)
        self.page.keyboard.type("jG")
        expect(self.card("Fix login")).to_be_in_viewport()

    def test_script_in_every_text_stays_text(self) -> None:
        short = "<img/src=x/onerror=harmed=1>"
        self.execute("git", "config", "user.name", "<i>Tester</i>")
        self.execute("transit", "project", "add", short, "-d", HOSTILE)
        self.execute("transit", "milestone", "add", short, "-d", HOSTILE)
        fields = ["-p", short, "--milestone", short, "--tag", short, "--assignee", short, "--meta", f"key={HOSTILE}"]
        text = f"{HOSTILE}\n\n- [ ] {short} [link](javascript:harmed=1) ![](https://example.com/x.png)"
        self.execute("transit", "add", HOSTILE, "-d", text, "--blocked-by", "1", *fields)
        self.execute("transit", "comment", "4", text, "--as", short)
        self.execute("transit", "move", "4", "ready-for-review")
        self.execute("git", "add", "--all")
        self.execute("git", "commit", "--message", f"T-4 {HOSTILE}")
        harm = self.page.locator("img, i, [href^=javascript]")
        for view in ["List", "Inbox", "Plan", "Settings", "Board"]:
            self.page.get_by_role("link", name=view).click()
            expect(self.page.locator("main")).to_contain_text(short)
            expect(harm).to_have_count(0)
        self.open_task(HOSTILE)
        expect(self.page.locator(".comments")).to_contain_text(HOSTILE)
        expect(harm).to_have_count(0)
        self.assertIsNone(self.page.evaluate("window.harmed"))
