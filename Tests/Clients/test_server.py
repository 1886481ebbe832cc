"""`transit serve` on loopback, with plain HTTP clients."""

import http.client
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from sandbox import HANG_LIMIT_SECONDS, HOSTILE, TrackerTestCase

NEW_TASK = {"name": "New", "type": "bug", "project": "Web"}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str


class ServerTests(TrackerTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.execute("transit", "add", "A secret plan")
        self.server = self.serve()

    def request(self, method: str, path: str, body: str | None = None, **headers: str) -> Answer:
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=HANG_LIMIT_SECONDS)
        self.addCleanup(connection.close)
        connection.request(method, path, body and body.encode(), headers)
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read().decode())

    def post(self, path: str, value: object, **headers: str) -> Answer:
        headers = {"Authorization": f"Bearer {self.server.token}", **headers}
        return self.request("POST", f"/api/{path}", json.dumps(value), **headers)

    def connect(self, start: bytes) -> socket.socket:
        client = self.enterContext(socket.create_connection(("127.0.0.1", self.server.port), HANG_LIMIT_SECONDS))
        client.sendall(start)
        return client

    def test_an_intent_answers_as_the_command_does(self) -> None:
        answer = self.post("intents/query-tasks", {})
        self.assertEqual(answer.status, 200)
        self.assertEqual(json.loads(answer.text), json.loads(self.execute("transit", "intent", "query-tasks", "{}")))
        missing = self.post("intents/update-status", {"task": {"displayId": 9}, "status": "done"})
        self.assertEqual((missing.status, json.loads(missing.text)["error"]), (404, "TASK_NOT_FOUND"))
        self.assertEqual(self.post("intents/create-task", {}).status, 400)
        self.assertEqual(self.post("intents/no-such-intent", {}).status, 404)

    def test_the_api_needs_the_token_of_this_run(self) -> None:
        before = self.tracker_files()
        for path in ["intents/create-task", "views/board", "writes/undo", "changes", "unknown"]:
            self.assertEqual(self.request("POST", f"/api/{path}", json.dumps(NEW_TASK)).status, 401)
        for wrong in ["Bearer", f"Bearer {self.serve().token}", f"Bearer {self.server.token[:-1]}", self.server.token]:
            self.assertEqual(self.post("intents/create-task", NEW_TASK, Authorization=wrong).status, 401)
        self.assertEqual(self.tracker_files(), before)

    def test_a_foreign_host_or_origin_is_refused(self) -> None:
        before = self.tracker_files()
        port = self.server.port
        for host in [f"example.com:{port}", f"127.0.0.1.example.com:{port}", f"192.0.2.1:{port}"]:
            self.assertEqual(self.post("intents/create-task", NEW_TASK, Host=host).status, 403)
            self.assertEqual(self.request("GET", "/", Host=host).status, 403)
        for origin in ["https://example.com", "null", "http://127.0.0.1:1"]:
            self.assertEqual(self.post("intents/create-task", NEW_TASK, Origin=origin).status, 403)
            self.assertEqual(self.request("OPTIONS", "/api/views/board", Origin=origin).status, 403)
        self.assertEqual(self.tracker_files(), before)
        own = self.post("views/board", {}, Host=f"localhost:{port}", Origin=f"http://localhost:{port}")
        self.assertEqual(own.status, 200)
        self.assertEqual([name for name in own.headers if name.lower().startswith("access-control")], [])

    def test_the_page_holds_no_tasks_and_no_path_reaches_the_disk(self) -> None:
        for path in ["/", "/app.js", "/app.css"]:
            answer = self.request("GET", path)
            self.assertEqual(answer.status, 200)
            self.assertNotIn("A secret plan", answer.text)
            self.assertNotIn(self.server.token, answer.text)
            self.assertIn("default-src 'none'; script-src 'self';", answer.headers["Content-Security-Policy"])
        for path in ["/.transit/config.yml", "/../web/.git/config", "/%2e%2e/.gitconfig"]:
            self.assertEqual(self.request("GET", path).status, 404)

    def test_a_path_as_a_task_is_not_looked_for_on_the_disk(self) -> None:
        path = str(self.task_file(1))
        self.assertEqual(self.post("views/task", {"task": path}).status, 404)
        blocked = self.post("intents/create-task", {**NEW_TASK, "blockedBy": [path]})
        self.assertEqual(blocked.status // 100, 4)

    def test_read_only_refuses_every_write(self) -> None:
        self.server = self.serve("--read-only")
        before = self.tracker_files()
        for path in ["intents/create-task", "intents/update-status", "writes/add", "writes/undo", "writes/sync"]:
            self.assertEqual(self.post(path, NEW_TASK).status, 403)
        self.assertIn("A secret plan", self.post("intents/query-tasks", {}).text)
        self.assertEqual(self.tracker_files(), before)

    def test_script_is_stored_and_given_back_as_text(self) -> None:
        self.assertEqual(
            self.post("intents/create-task", {**NEW_TASK, "name": HOSTILE, "description": HOSTILE}).status, 200
        )
        answer = self.post("views/task", {"task": json.loads(self.execute("transit", "show", "2", "--json"))["taskId"]})
        task = json.loads(answer.text)
        self.assertEqual((task["name"], task["description"]), (HOSTILE, HOSTILE))
        self.assertNotIn("<img", task["html"])
        self.assertEqual(answer.headers["Content-Type"], "application/json")

    def test_a_write_from_the_page_is_a_person_s_even_if_an_agent_started_the_server(self) -> None:
        self.environment["TRANSIT_ACTOR"] = "helper"
        self.server = self.serve()
        del self.environment["TRANSIT_ACTOR"]
        task = json.loads(self.execute("transit", "show", "1", "--json"))["taskId"]
        self.assertEqual(self.post("writes/comment", {"write": {"tasks": [task], "text": "Mine"}}).status, 200)
        [comment] = json.loads(self.execute("transit", "show", "1", "--json"))["comments"]
        self.assertEqual((comment["author"], comment["agent"]), ("Tester", False))

    def test_oversized_and_malformed_requests_are_refused(self) -> None:
        start = b"POST /api/views/board HTTP/1.1\r\nHost: localhost\r\n"
        refusals = {
            start + b"Content-Length: 99000000\r\n\r\n": b"413",
            start + b"Padding: " + b"x" * 40_000 + b"\r\n\r\n": b"400",
            b"\xff\x00 nonsense\r\n\r\n": b"400",
        }
        for request, status in refusals.items():
            self.assertEqual(self.connect(request).recv(12)[-3:], status)
        for body in ["{", "[" * 5000, "[]"]:
            answer = self.request("POST", "/api/intents/query-tasks", body, Authorization=f"Bearer {self.server.token}")
            self.assertEqual(answer.status, 400)
        self.assertEqual(self.post("views/board", {}).status, 200)

    def test_stalled_requests_hold_up_nobody_and_are_cut_off(self) -> None:
        starts = [b"", b"GET / HT", b"POST /api/changes HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"]
        stalled = [self.connect(start) for start in starts * 20]
        self.assertEqual(self.post("intents/create-task", NEW_TASK).status, 200)
        self.assertEqual({client.recv(1) for client in stalled}, {b""})

    def test_a_client_may_leave_before_its_answer(self) -> None:
        revision = json.loads(self.post("changes", {}).text)["revision"]
        body = json.dumps({"after": revision})
        head = f"Host: localhost\r\nAuthorization: Bearer {self.server.token}\r\nContent-Length: {len(body)}"
        for _ in range(10):
            self.connect(f"POST /api/changes HTTP/1.1\r\n{head}\r\n\r\n{body}".encode()).close()
        self.assertEqual(self.post("intents/create-task", NEW_TASK).status, 200)
        self.assertGreater(json.loads(self.post("changes", {"after": revision}).text)["revision"], revision)

    def test_twenty_clients_write_at_once_and_nothing_is_lost(self) -> None:
        def write(client: int) -> list[int]:
            self.execute("transit", "edit", "1", "--meta", f"command{client}=yes")
            added = self.post("intents/create-task", {**NEW_TASK, "name": f"Task {client}"})
            tagged = self.post("intents/update-task", {"task": {"displayId": 1}, "addTags": [f"tag{client}"]})
            return [added.status, tagged.status]

        with ThreadPoolExecutor(20) as clients:
            self.assertEqual(list(clients.map(write, range(20))), [[200, 200]] * 20)
        tasks = {task["displayId"]: task for task in json.loads(self.execute("transit", "list", "--json"))}
        self.assertEqual(sorted(tasks), list(range(1, 22)))
        self.assertEqual(set(tasks[1]["tags"]), {f"tag{client}" for client in range(20)})
        self.assertEqual(self.task_file(1).read_text().count("command"), 20)

    def test_a_port_that_is_in_use_is_named(self) -> None:
        with self.assertRaises(subprocess.CalledProcessError) as failure:
            self.execute("transit", "serve", "--port", str(self.server.port))
        self.assertIn(f"127.0.0.1:{self.server.port}", failure.exception.stderr)
        self.assertIn("--port", failure.exception.stderr)
