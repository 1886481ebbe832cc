"""The page without a server: as a snapshot, and as an MCP App inside host.html."""

import json
from pathlib import Path
from typing import Literal

from browser import BrowserTestCase
from playwright.sync_api import FrameLocator, expect
from sandbox import HOSTILE

THEMES: dict[Literal["light", "dark"], str] = {"light": "rgb(245, 246, 248)", "dark": "rgb(11, 12, 14)"}


class PageTests(BrowserTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.execute("transit", "project", "add", "<i>API</i>")
        description = f"{HOSTILE}\n\n**Bold** [link](javascript:harmed=1) ![](https://example.com/x.png)"
        self.execute("transit", "add", HOSTILE, "-p", "<i>API</i>", "-d", description, "--meta", f"key={HOSTILE}")
        self.execute("transit", "add", "Dark mode", "-p", "Web")
        self.execute("transit", "start", "2")

    def open_snapshot(self) -> None:
        self.execute("transit", "board", "--html", "board.html")
        self.page.goto((self.root / "board.html").as_uri())

    def open_app(self, tool: str, arguments: dict[str, object]) -> FrameLocator:
        def server(method: str, parameters: str) -> str:
            prefix = "io.modelcontextprotocol/"
            meta = {prefix + "protocolVersion": "2026-07-28", prefix + "clientCapabilities": {}}
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {**json.loads(parameters), "_meta": meta}}
            return self.execute("transit", "mcp", text=json.dumps(request))

        self.page.expose_function("server", server)
        self.page.goto(Path(__file__).with_name("host.html").resolve().as_uri())
        self.page.evaluate("([tool, input]) => start(tool, input)", [tool, arguments])
        return self.page.frame_locator("iframe")

    def test_layouts_and_themes(self) -> None:
        self.open_snapshot()
        for theme, background in THEMES.items():
            self.page.emulate_media(color_scheme=theme)
            expect(self.page.locator("html")).to_have_css("background-color", background)
            for width, columns in [(1300, 5), (360, 1)]:
                self.page.set_viewport_size({"width": width, "height": 800})
                expect(self.page.locator(".column:visible")).to_have_count(columns)
                self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), width)
        expect(self.page.locator(".card:visible")).to_contain_text("Dark mode")
        self.page.get_by_role("button", name="Idea 1").click()
        self.page.get_by_role("button", name="Filter").click()
        self.page.get_by_role("option", name="Web").click()
        expect(self.page.get_by_text("No tasks in Idea")).to_be_visible()

    def test_a_snapshot_can_be_searched(self) -> None:
        self.open_snapshot()
        expect(self.page.locator(".card")).to_have_count(2)
        self.page.get_by_role("searchbox").fill("dark")
        expect(self.page.locator(".card .name")).to_have_text(["Dark mode"])

    def test_hostile_text_stays_text_and_keys_reach_it(self) -> None:
        self.open_snapshot()
        self.page.get_by_role("button", name="Dark mode").focus()
        for key in ["ArrowLeft", "Enter"]:
            self.page.keyboard.press(key)
        expect(self.page.locator("dialog").get_by_text(HOSTILE)).to_have_count(2)
        expect(self.page.get_by_label("key", exact=True)).to_have_value(HOSTILE)
        expect(self.page.locator("dialog strong")).to_have_text("Bold")
        expect(self.page.locator("img, i, [href^=javascript], dialog .value:is(button):enabled")).to_have_count(0)
        self.assertIsNone(self.page.evaluate("window.harmed"))

    def test_the_app_shakes_hands_and_changes_a_status(self) -> None:
        app = self.open_app("get_board", {})
        app.get_by_role("button", name="Dark mode").click()
        expect(app.locator("html")).to_have_css("background-color", THEMES["dark"])
        app.get_by_role("button", name="Status: in-progress").click()
        app.get_by_role("option", name="done", exact=True).click()
        expect(app.locator(".card.done")).to_contain_text("Dark mode")
        self.assertIn("status: done", self.task_file(2).read_text())
        self.page.evaluate("send({ id: 'bye', method: 'ui/resource-teardown', params: {} })")
        self.page.wait_for_function(
            "heard.includes('answer to bye') && heard.includes('ui/notifications/size-changed')"
        )

    def test_a_stale_change_is_refused_and_the_task_catches_up(self) -> None:
        app = self.open_app("create_task", {"name": "New", "type": "bug", "project": "Web"})
        expect(app.locator(".task h2")).to_have_text("New")
        app.get_by_role("button", name="Status: idea").click()
        self.execute("transit", "start", "3")
        app.get_by_role("option", name="spec").click()
        expect(app.get_by_role("alert")).to_contain_text("T-3 is in-progress")
        expect(app.get_by_role("button", name="Status: in-progress")).to_be_visible()

    def test_a_query_shows_as_a_list(self) -> None:
        app = self.open_app("query_tasks", {"status": "in-progress"})
        expect(app.locator(".row .name")).to_have_text(["Dark mode"])
