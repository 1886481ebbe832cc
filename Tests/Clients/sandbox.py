"""A tracker in a temporary folder with a home of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlsplit

# Far more than anything takes on the slowest machine, so that only a hang reaches it.
HANG_LIMIT_SECONDS = int(os.environ.get("TRANSIT_HANG_LIMIT", "600"))
HOSTILE = '</script><img src=x onerror="window.harmed=1"><!--{{script}}'


class Server:
    """A running `transit serve`."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.process = process
        self.url: str = json.loads(process.stdout.readline())["url"]
        self.port = urlsplit(self.url).port or 0
        self.token = self.url.partition("#token=")[2]

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


class TrackerTestCase(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.root = self.home / "web"
        self.root.mkdir()
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        (self.home / ".gitconfig").write_text("[user]\nname = Tester\nemail = tester@example.com\n")
        self.execute("git", "init", "--quiet", "--initial-branch", "main")
        self.execute("transit", "init", "--project", "Web")

    def execute(self, *arguments: str, text: str = "") -> str:
        return subprocess.run(
            arguments, cwd=self.root, env=self.environment, input=text, capture_output=True, text=True, check=True
        ).stdout

    def serve(self, *options: str, port: int = 0) -> Server:
        command = ["transit", "serve", "--json", "--no-open", "--port", str(port), *options]
        process = subprocess.Popen(command, cwd=self.root, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return Server(process)

    def task_file(self, number: int) -> Path:
        return self.root / str(json.loads(self.execute("transit", "show", str(number), "--json"))["path"])

    def tracker_files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in (self.root / ".transit").rglob("*") if path.is_file()}
