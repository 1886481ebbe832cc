"""Chromium beside a tracker. A test fails if a page throws, or asks for anything that is not its own."""

import shutil
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page, Request, expect, sync_playwright
from sandbox import HANG_LIMIT_SECONDS, Server, TrackerTestCase


class BrowserTestCase(TrackerTestCase):
    def setUp(self) -> None:
        super().setUp()
        limit = HANG_LIMIT_SECONDS * 1000
        chromium = self.enterContext(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), timeout=limit)
        self.context = browser.new_context(viewport={"width": 1300, "height": 800}, has_touch=True)
        self.context.set_default_timeout(limit)
        expect.set_options(timeout=limit)
        self.mishaps: list[str] = []
        self.context.on("weberror", lambda error: self.mishaps.append(error.error.message))
        self.context.on("request", self.note_foreign_request)
        self.page = self.context.new_page()

    def tearDown(self) -> None:
        self.assertEqual(self.mishaps, [])

    def note_foreign_request(self, request: Request) -> None:
        if urlsplit(request.url).hostname not in [None, "127.0.0.1"]:
            self.mishaps.append(request.url)


class ServedTestCase(BrowserTestCase):
    """The page of a real server, on three ideas. The newest is at the top of its column."""

    def setUp(self) -> None:
        super().setUp()
        self.execute("transit", "add", "Fix login", "-t", "bug", "-d", "First line.\n\nMiddle.\n\nLast line.")
        self.execute("transit", "add", "Dark mode", "-d", "- [ ] Colours\n- [ ] Switch")
        self.execute("transit", "add", "Write guide")
        self.server = self.serve()
        self.visit(self.server)

    def visit(self, server: Server, page: Page | None = None) -> None:
        page = page or self.page
        page.goto("about:blank")
        page.goto(server.url)
        expect(page.locator(".card")).to_have_count(3)

    def card(self, name: str) -> Locator:
        return self.page.locator(".card[data-card]", has_text=name)

    def column(self, name: str) -> Locator:
        return self.page.get_by_role("region", name=name)

    def click(self, name: str, page: Page | None = None) -> None:
        (page or self.page).get_by_role("button", name=name, exact=True).last.click()

    def box(self, name: str, page: Page | None = None) -> Locator:
        return (page or self.page).get_by_role("textbox", name=name, exact=True)

    def open_task(self, name: str, page: Page | None = None) -> None:
        (page or self.page).locator(".card", has_text=name).click()
        expect(self.box("Name", page)).to_have_value(name)

    def pick(self, text: str) -> None:
        self.page.locator("dialog.picker").get_by_role("combobox").fill(text)
        self.page.keyboard.press("Enter")

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + HANG_LIMIT_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                self.fail(f"It never came about. The page says: {self.page.get_by_role('alert').all_inner_texts()}")
            self.page.wait_for_timeout(30)

    def expect_in_file(self, number: int, *texts: str) -> None:
        self.wait_until(lambda: all(text in self.task_file(number).read_text() for text in texts))

    def expect_in_folder(self, folder: str, text: str) -> None:
        files = self.root / ".transit" / folder
        self.wait_until(lambda: any(text in path.read_text() for path in files.rglob("*.md")))
