"""Eight agents work off a plan at once, while some are killed and the remote comes and goes."""

import asyncio
import contextlib
import json
import os
import random
import signal
import tempfile
import unittest
from pathlib import Path

from mcp import Client, StdioServerParameters

AGENTS = 8
TASKS = int(os.environ.get("TRANSIT_SWARM_TASKS", "16"))
# This only ends a run that hangs.
HANG_SECONDS = 1800


class Checkout:
    """A clone or a work tree."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment

    async def start(self, *arguments: str) -> asyncio.subprocess.Process:
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(
            *arguments, cwd=self.folder, env=self.environment, stdout=pipe, stderr=pipe, start_new_session=True
        )

    async def attempt(self, *arguments: str) -> tuple[bool, str]:
        process = await self.start(*arguments)
        output, errors = await process.communicate()
        succeeded = process.returncode == 0
        return succeeded, output.decode() if succeeded else (output + errors).decode()

    async def run(self, *arguments: str) -> str:
        succeeded, output = await self.attempt(*arguments)
        assert succeeded, f"{arguments} in {self.folder.name}: {output}"
        return output

    async def insist(self, *arguments: str) -> None:
        """Repeats a command that needs the remote until that is back."""
        while not (await self.attempt(*arguments))[0]:
            await asyncio.sleep(0.2)


class Agent:
    """Uses the command line."""

    def __init__(self, name: str, checkout: Checkout) -> None:
        self.name = name
        self.checkout = checkout

    async def transit(self, *arguments: str) -> str:
        return await self.checkout.run("transit", "--as", self.name, "--json", *arguments)

    async def claim_next(self) -> int | None:
        tasks = json.loads(await self.transit("next", "--claim"))
        return int(tasks[0]["displayId"]) if tasks else None

    async def hand_over(self, task: int) -> None:
        await self.transit("move", str(task), "ready-for-review", "--comment", f"By {self.name}")

    async def holds_once_decided(self, task: int) -> bool:
        """Waits for the remote if the claim is unconfirmed."""
        while True:
            claim = json.loads(await self.transit("show", str(task)))["claim"]
            if claim is None or claim["actor"] != self.name:
                return False
            if claim["confirmed"]:
                return True
            await asyncio.sleep(0.2)
            await self.transit("status", "--fetch")


class SDKAgent(Agent):
    """Uses the MCP server."""

    client: Client

    async def claim_next(self) -> int | None:
        result = await self.client.call_tool("claim_task", {})
        assert not result.is_error, result.content
        task = result.structured_content["task"]
        return int(task["displayId"]) if task else None

    async def hand_over(self, task: int) -> None:
        arguments = {"task": {"displayId": task}, "status": "ready-for-review", "comment": f"By {self.name}"}
        result = await self.client.call_tool("update_task_status", arguments)
        assert not result.is_error, result.content


class SwarmTests(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self) -> None:
        asyncio.get_running_loop().set_debug(False)
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"HOME": str(self.root), "PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        (self.root / ".gitconfig").write_text(
            "[user]\nname = Person\nemail = person@example.com\n[init]\ndefaultBranch = main\n"
            "[transit]\ntimeout = 600\n[gc]\nauto = 0\n"
        )
        self.random = random.Random(TASKS)
        self.workers: dict[int, list[str]] = {}
        self.finished: asyncio.Queue[tuple[int, str]] = asyncio.Queue()
        self.is_over = False
        self.kills = 0
        self.outages = 0

        self.top = Checkout(self.root, self.environment)
        self.remote = self.root / "origin"
        await self.top.run("git", "init", "-q", "--bare", "origin.git")
        self.remote.symlink_to("origin.git")
        await self.top.run("git", "clone", "-q", f"file://{self.remote}", "person")
        self.person = Checkout(self.root / "person", self.environment)
        await self.person.run("transit", "init", "--project", "Web")
        await self.person.run("transit", "intent", "create-tasks", json.dumps({"tasks": self.plan()}))
        await self.person.run("sh", "-c", "git add -A && git commit -qm Plan && git push -qu origin main")

    def plan(self) -> list[dict[str, object]]:
        self.blockers = {
            task: self.random.sample(range(1, task), 2) if task > AGENTS and task % 2 else []
            for task in range(1, TASKS + 1)
        }
        return [
            {
                "key": f"k{task}",
                "name": f"Task {task}",
                "type": "chore",
                "project": "Web",
                "blockedBy": [f"k{blocker}" for blocker in blockers],
            }
            for task, blockers in self.blockers.items()
        ]

    async def test_in_eight_clones(self) -> None:
        for index in range(AGENTS):
            await self.top.run("git", "clone", "-q", f"file://{self.remote}", f"agent{index}")
            await self.top.run("transit", "-C", f"agent{index}", "init")
        await self.work_off(base="origin/main")

    async def test_in_eight_work_trees(self) -> None:
        for index in range(AGENTS):
            await self.person.run("git", "worktree", "add", "-q", "--detach", f"../agent{index}")
        await self.work_off(base="main")

    async def work_off(self, base: str) -> None:
        self.base = base
        async with asyncio.timeout(HANG_SECONDS), asyncio.TaskGroup() as group:
            for index in range(AGENTS):
                group.create_task(self.run_agent(index))
            group.create_task(self.disconnect_now_and_then())
            await self.merge_everything()
            self.is_over = True

        await self.person.run("transit", "sync")
        tasks = json.loads(await self.person.run("transit", "list", "--all", "--all-branches", "--json"))
        self.assertEqual([task["status"] for task in tasks], ["done"] * TASKS)
        self.assertEqual({task: names for task, names in self.workers.items() if len(names) != 1}, {})
        self.assertEqual(await self.top.run("git", "-C", "origin.git", "for-each-ref", "refs/transit/leases"), "")
        self.assertGreater(self.kills, 0)
        self.assertGreater(self.outages, 0)

    async def run_agent(self, index: int) -> None:
        name = f"agent{index}"
        checkout = Checkout(self.root / name, self.environment)
        if index % 2:
            await self.work(Agent(name, checkout))
            return
        agent = SDKAgent(name, checkout)
        arguments = ["-c", f"exec transit mcp --as {name} 2>/dev/null"]
        server = StdioServerParameters(command="sh", args=arguments, cwd=checkout.folder, env=self.environment)
        async with Client(server) as agent.client:
            await self.work(agent)

    async def work(self, agent: Agent) -> None:
        checkout = agent.checkout
        turn = 0
        while not self.is_over:
            turn += 1
            branch = f"{agent.name}-{turn}"
            if self.base != "main":
                await checkout.attempt("git", "fetch", "-q")
            # `git switch -c` reads its start twice. Given a name that moves meanwhile, it stages the older files.
            start = (await checkout.run("git", "rev-parse", self.base)).strip()
            await checkout.run("git", "switch", "-q", "--discard-changes", "-c", branch, start)
            await checkout.run("git", "clean", "-qfd")
            if turn % 6 == 2:
                await self.die_while_claiming(checkout, name=f"doomed-{branch}")
                continue
            task = await agent.claim_next()
            if task is None:
                await asyncio.sleep(1)
            elif await agent.holds_once_decided(task):
                await self.finish(task, agent, branch)

    async def die_while_claiming(self, checkout: Checkout, name: str) -> None:
        process = await checkout.start("transit", "next", "--claim", "--for", "1s", "--as", name)
        await asyncio.sleep(self.random.uniform(0, 1.5))
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.communicate()
        self.kills += 1

    async def finish(self, task: int, agent: Agent, branch: str) -> None:
        checkout = agent.checkout
        # No claim but a doomed one expires, so a second worker means two holders, or an offer after the handover.
        self.workers.setdefault(task, []).append(agent.name)
        self.assertEqual(self.workers[task], [agent.name], f"T-{task}")
        for blocker in self.blockers[task]:
            self.assertTrue((checkout.folder / f"{blocker}.txt").exists(), f"T-{task} lacks the code of T-{blocker}")
        (checkout.folder / f"{task}.txt").write_text(agent.name)
        if task % 3:
            await agent.hand_over(task)
        await checkout.run("git", "add", "-A")
        await checkout.run("git", "commit", "-qm", f"Refs T-{task}" if task % 3 else f"Closes T-{task}")
        await checkout.insist("git", "push", "-q", "origin", branch)
        await self.finished.put((task, branch))

    async def merge_everything(self) -> None:
        for _ in range(TASKS):
            task, branch = await self.finished.get()
            await self.person.insist("git", "fetch", "-q", "origin", branch)
            await self.person.run(
                "git", "merge", "-q", "--squash" if task % 2 else "--no-ff", "--no-commit", f"origin/{branch}"
            )
            await self.person.run("git", "commit", "-qm", f"Closes T-{task}")
            await self.person.insist("transit", "sync", "--all")

    async def disconnect_now_and_then(self) -> None:
        while not self.is_over:
            await asyncio.sleep(self.random.uniform(2, 10))
            self.remote.unlink()
            self.outages += 1
            await asyncio.sleep(self.random.uniform(0.5, 2))
            self.remote.symlink_to("origin.git")
