"""Each check of `.ci/lint` fails on a bad new file and passes on a good one."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

LINT = Path(__file__).resolve().parents[2] / ".ci/lint"

MODERN_MODULE = """\
export class Counter {
  static limit = 1_000;
  #count = 0;
  #step() {
    return 1n;
  }
  #text() {
    return String([this.#count].at(-1) ?? 0);
  }
  /** @param {HTMLElement | null} element */
  show(element) {
    this.#count ||= Number(this.#step());
    element?.replaceChildren(this.#text());
  }
}
for (const paragraph of document.querySelectorAll("p")) new Counter().show(paragraph);
globalThis.structuredClone(await fetch(import.meta.url));
"""
UNTYPED_MODULE = "export function double(number) {\n  return number * 2;\n}\n"


class LintTests(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"HOME": str(self.root), "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        self.lint = LINT
        self.git("init", "--quiet")

    def git(self, *arguments: str) -> str:
        command = ["git", *arguments]
        return subprocess.check_output(command, cwd=self.root, env=self.environment, text=True).strip()

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def run_lint(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.lint], cwd=self.root, env=self.environment, capture_output=True, text=True)

    def assert_passes(self) -> None:
        result = self.run_lint()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def assert_fails(self, checks: str, name: str) -> None:
        result = self.run_lint()
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"These checks failed: {checks}.", result.stderr)
        self.assertIn(name, result.stdout + result.stderr)

    def exempt(self, name: str) -> None:
        """Switches to a copy of the script in which this file's present content is exempt."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for setting in ["eslint.json", "ruff.toml"]:
            (folder / setting).write_text(LINT.with_name(setting).read_text())
        blob = self.git("hash-object", name)
        self.lint = folder / "lint"
        self.lint.write_text(LINT.read_text().replace("EXEMPT_BLOBS = {", f'EXEMPT_BLOBS = {{"{blob}",'))
        self.lint.chmod(0o755)

    def test_good_files_pass(self) -> None:
        self.write("tool", '#!/bin/sh\necho "$1"\n')
        self.write("tool.py", 'if (answer := input()) == "yes":\n    print(f"{answer=}")\n')
        self.write("page/counter.js", MODERN_MODULE)
        self.assert_passes()

    def test_each_check_fails_on_a_bad_file(self) -> None:
        cases = [
            ("shellcheck", "new.sh", "#!/bin/sh\necho $1\n"),
            ("shellcheck", ".hidden/tool", "#!/usr/bin/env bash\necho $1\n"),
            ("ruff check", "new.py", "import os\n"),
            ("ruff check", "tool", "#!/usr/bin/env python3\nimport os\n"),
            ("ruff format", "new.py", "print( 1 )\n"),
            ("eslint", ".hidden/new.js", "debugger;\n"),
            ("eslint", "Tests/new.mjs", "undefinedFunction();\n"),
            ("tsc", "new.js", UNTYPED_MODULE),
            ("tsc", "new.js", 'document.querySelector("p").remove();\n'),
            ("tsc", "tool", '#!/usr/bin/env node\ndocument.title = document.querySelector("p");\n'),
        ]
        for check, name, text in cases:
            with self.subTest(check=check, name=name):
                self.write(name, text)
                self.assert_fails(check, name)
            (self.root / name).unlink()

    def test_a_tracked_file_is_checked_and_an_ignored_one_is_not(self) -> None:
        self.write(".gitignore", "*.py\n")
        self.write("old.py", "import os\n")
        self.assert_passes()
        self.git("add", "--force", "old.py")
        self.assert_fails("ruff check", "old.py")

    def test_a_javascript_test_needs_no_types(self) -> None:
        self.write("Tests/double.js", UNTYPED_MODULE)
        self.assert_passes()

    def test_an_exemption_survives_a_move_but_not_an_edit(self) -> None:
        self.write("old.js", UNTYPED_MODULE)
        self.exempt("old.js")
        (self.root / "old.js").rename(self.root / "moved.js")
        self.assert_passes()
        self.write("moved.js", UNTYPED_MODULE + "// Edited.\n")
        self.assert_fails("tsc", "moved.js")

    def test_a_new_script_may_use_what_an_exempt_one_declares(self) -> None:
        self.write("old.js", "function double(number) {\n  return number * 2;\n}\n")
        self.exempt("old.js")
        self.write("new.js", "/* global double */\ndocument.title = String(double(2));\n")
        self.assert_passes()
