"""The official SDK as the client of `transit mcp`."""

import asyncio
import json

import jsonschema
from mcp import Client, StdioServerParameters
from mcp.types import TextContent, TextResourceContents
from sandbox import TrackerTestCase

TASK: dict[str, object] = {"task": {"displayId": 1}}
CALLS: dict[str, dict[str, object]] = {
    "create_project": {"name": "API", "description": "The server", "color": "teal"},
    "create_task": {"name": "First", "type": "bug", "project": "API", "tags": ["a"], "metadata": {"a": "b"}},
    "update_task_status": {**TASK, "status": "ready-for-review", "ifStatus": "idea"},
    "update_task": {**TASK, "description": "Text", "due": ""},
    "update_metadata": {**TASK, "metadata": {"a": "c"}},
    "update_checklist": {**TASK, "add": ["Test"], "check": ["Test"]},
    "add_comment": {**TASK, "text": "Done"},
    "get_task": TASK,
    "query_tasks": {"status": "ready-for-review"},
    "query_projects": {},
    "get_board": {},
    "create_milestone": {"name": "1.0", "due": "2030-01-01"},
    "create_tasks": {
        "tasks": [
            {"key": "a", "name": "Second", "type": "chore", "project": "API", "milestone": "1.0"},
            {"name": "Third", "type": "chore", "project": "API", "blockedBy": ["a"]},
        ]
    },
    "next_task": {},
    "query_milestones": {},
    "claim_task": {"task": {"displayId": 2}},
    "get_status": {},
    "release_task": {"task": {"displayId": 2}},
}


class SDKTests(TrackerTestCase):
    def test_with_a_handshake(self) -> None:
        asyncio.run(self.use_everything("legacy", "2025-11-25"))

    def test_stateless(self) -> None:
        asyncio.run(self.use_everything("2026-07-28", "2026-07-28"))

    def test_by_discovery(self) -> None:
        asyncio.run(self.use_everything("auto", "2026-07-28"))

    async def use_everything(self, mode: str, version: str) -> None:
        server = StdioServerParameters(command="transit", args=["mcp"], cwd=self.root, env=self.environment)
        async with Client(server, mode=mode) as client:
            self.assertEqual(client.protocol_version, version)
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            self.assertEqual(tools.keys(), CALLS.keys())
            for name, arguments in CALLS.items():
                jsonschema.validate(arguments, tools[name].input_schema)
                result = await client.call_tool(name, arguments)
                block, schema = result.content[0], tools[name].output_schema
                assert isinstance(block, TextContent) and schema is not None
                self.assertFalse(result.is_error, block.text)
                jsonschema.validate(result.structured_content, schema)
                self.assertEqual(json.loads(block.text), result.structured_content)
            self.assertTrue((await client.call_tool("get_task", {"task": {"displayId": 9}})).is_error)

            [resource] = (await client.list_resources()).resources
            linked = {name for name, tool in tools.items() if tool.meta == {"ui": {"resourceUri": resource.uri}}}
            self.assertEqual(linked, {"get_board", "query_tasks", "get_task", "create_task"})
            [page] = (await client.read_resource(resource.uri)).contents
            assert isinstance(page, TextResourceContents)
            self.assertEqual(page.mime_type, "text/html;profile=mcp-app")
            self.assertIn("ui/initialize", page.text)
