"""Times the served page in Chromium, on the tracker in the current folder. `make bench` runs it."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROUNDS = 11
# Gives the time of the first frame that has a card with some text. The clock is the one that Python reads.
SHOWN = """text => new Promise(resolve => {
  const look = () => {
    const isThere = [...document.querySelectorAll(".card")].some(card => card.textContent.includes(text));
    requestAnimationFrame(isThere ? () => resolve(Date.now()) : look);
  };
  look();
})"""
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const record = time => { frameTimes.push(time); requestAnimationFrame(record); };
  requestAnimationFrame(record);
}"""


def milliseconds_since(start: float, page: Page, text: str) -> float:
    return float(page.evaluate(SHOWN, text)) - start * 1000


def time_opening(page: Page, url: str) -> float:
    page.goto("about:blank")
    start = time.time()
    page.goto(url, wait_until="commit")
    return milliseconds_since(start, page, "T-")


def time_hand_edit(page: Page, path: Path, name: str) -> float:
    lines = [f"name: {name}" if line.startswith("name: ") else line for line in path.read_text().split("\n")]
    page.wait_for_timeout(1500)
    start = time.time()
    path.write_text("\n".join(lines))
    return milliseconds_since(start, page, name)


def frame_times_of_a_drag(page: Page) -> list[float]:
    page.wait_for_timeout(1500)
    page.locator(".card").first.hover()
    page.mouse.down()
    page.evaluate(RECORD_FRAMES)
    page.mouse.move(1000, 500, steps=100)
    times: list[float] = page.evaluate("frameTimes")
    page.keyboard.press("Escape")
    return [later - earlier for earlier, later in zip(times, times[1:], strict=False)]


def describe(what: str, times: list[float]) -> str:
    return f"{what}: median {statistics.median(times):.0f} ms, slowest of {len(times)} {max(times):.0f} ms."


def measure(page: Page, url: str) -> None:
    print(f"The page's first board from a new server: {time_opening(page, url):.0f} ms.")
    print(describe("Opening it again", [time_opening(page, url) for _ in range(ROUNDS)]))
    task = page.locator(".card").first.get_attribute("data-card") or ""
    path = Path(json.loads(subprocess.check_output(["transit", "show", task, "--json"]))["path"])
    original = path.read_bytes()
    edits = [time_hand_edit(page, path, f"Edit {number} by hand") for number in range(ROUNDS)]
    print(describe("A hand edit, file to screen", edits))
    path.write_bytes(original)
    print(describe("A frame of a drag", frame_times_of_a_drag(page)))


def main() -> None:
    command = ["transit", "serve", "--no-open", "--port", "0"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                measure(page, server.stdout.readline().strip())
            finally:
                server.kill()


if __name__ == "__main__":
    main()
