"""The HTML board in Chromium: as a snapshot, and as an MCP App inside host.html."""

import json
import shutil
from pathlib import Path
from typing import Literal

from playwright.sync_api import FrameLocator, expect, sync_playwright
from sandbox import TrackerTestCase

HOSTILE = '</script><img src=x onerror="window.harmed=1"><!--{{script}}'
# Far more than anything takes on the slowest machine, so that only a hang reaches it.
HANG_LIMIT_MILLISECONDS = 600_000
THEMES: dict[Literal["light", "dark"], str] = {"light": "rgb(242, 244, 249)", "dark": "rgb(0, 0, 0)"}


class PageTests(TrackerTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.execute("transit", "project", "add", "<i>API</i>")
        description = f"{HOSTILE}\n\n**Bold** [link](javascript:harmed=1) ![](https://example.com/x.png)"
        self.execute("transit", "add", HOSTILE, "-p", "<i>API</i>", "-d", description, "--meta", f"key={HOSTILE}")
        self.execute("transit", "add", "Dark mode", "-p", "Web")
        self.execute("transit", "start", "2")
        browser = self.enterContext(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"), timeout=HANG_LIMIT_MILLISECONDS
        )
        self.page = browser.new_page(viewport={"width": 1300, "height": 800})
        self.page.set_default_timeout(HANG_LIMIT_MILLISECONDS)
        expect.set_options(timeout=HANG_LIMIT_MILLISECONDS)
        self.mishaps: list[str] = []
        self.page.on("pageerror", lambda error: self.mishaps.append(error.message))
        self.page.route(lambda url: not url.startswith("file:"), lambda route: self.mishaps.append(route.request.url))

    def tearDown(self) -> None:
        self.assertEqual(self.mishaps, [])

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
        self.page.get_by_role("button", name="Web", exact=True).click()
        expect(self.page.get_by_text("No tasks in Idea")).to_be_visible()

    def test_hostile_text_stays_text_and_keys_reach_it(self) -> None:
        self.open_snapshot()
        self.page.get_by_role("button", name="Dark mode").focus()
        for key in ["ArrowLeft", "Enter"]:
            self.page.keyboard.press(key)
        expect(self.page.locator("dialog").get_by_text(HOSTILE)).to_have_count(3)
        expect(self.page.locator("dialog strong")).to_have_text("Bold")
        expect(self.page.locator("img, i, [href^=javascript], dialog .chips")).to_have_count(0)
        self.assertIsNone(self.page.evaluate("window.harmed"))

    def test_the_app_shakes_hands_and_changes_a_status(self) -> None:
        app = self.open_app("get_board", {})
        app.get_by_role("button", name="Dark mode").click()
        expect(app.locator("html")).to_have_css("background-color", THEMES["dark"])
        app.get_by_role("button", name="done", exact=True).click()
        expect(app.locator(".card.done")).to_contain_text("Dark mode")
        self.assertIn('"status": "done"', self.execute("transit", "show", "2", "--json"))
        self.page.evaluate("send({ id: 'bye', method: 'ui/resource-teardown', params: {} })")
        self.page.wait_for_function(
            "heard.includes('answer to bye') && heard.includes('ui/notifications/size-changed')"
        )

    def test_a_stale_button_is_refused_and_the_card_catches_up(self) -> None:
        app = self.open_app("create_task", {"name": "New", "type": "bug", "project": "Web"})
        expect(app.locator("h2")).to_have_text("New")
        self.execute("transit", "start", "3")
        app.get_by_role("button", name="spec", exact=True).click()
        expect(app.get_by_role("alert")).to_contain_text("T-3 is in-progress")
        expect(app.get_by_role("button", pressed=True)).to_have_text("in-progress")

    def test_a_query_shows_as_cards(self) -> None:
        expect(self.open_app("query_tasks", {"status": "in-progress"}).locator(".card")).to_contain_text("Dark mode")
