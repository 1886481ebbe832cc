"""A tracker in a temporary folder with a home of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class TrackerTestCase(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"HOME": str(self.root), "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        self.execute("git", "init", "--quiet")
        self.execute("transit", "init", "--project", "Web")

    def execute(self, *arguments: str, text: str = "") -> str:
        return subprocess.run(
            arguments, cwd=self.root, env=self.environment, input=text, capture_output=True, text=True, check=True
        ).stdout
