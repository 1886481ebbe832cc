// The three places that the page can get its tasks from: `transit serve`, a snapshot, and the host of an MCP App.

import { toast } from "./dialogs.js";
import { messageOf } from "./dom.js";
import { Host } from "./host.js";
import { go, schema, signal, state } from "./state.js";

/** @typedef {import("./types.js").Source} Source */

/**
 * Sends a request to the server. Throws a sentence for the user if that fails.
 * @template Answer
 * @param {string} path
 * @param {object} input
 * @returns {Promise<Answer>}
 */
export async function ask(path, input = {}) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  const headers = { Authorization: `Bearer ${encodeURIComponent(token)}`, "Content-Type": "application/json" };
  let response;
  let text;
  try {
    response = await fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(input) });
    text = await response.text();
  } catch {
    throw new Error("The server cannot be reached. What you have typed is kept. Run `transit serve`, and open its address.");
  }
  const warnings = response.headers.get("Transit-Warnings");
  for (const warning of warnings ? JSON.parse(decodeURIComponent(warnings)) : []) toast(warning, "warning");
  if (response.ok) return JSON.parse(text);
  throw new Error(text.startsWith("{") ? JSON.parse(text).hint : `The server refused that: ${response.statusText}.`);
}

/** @returns {Source} */
function serverSource() {
  return {
    allows: () => !schema.readOnly,
    board: (request) => ask("views/board", request),
    task: (id) => ask("views/task", { task: id }),
    write: (name, write, version) => ask(`writes/${name}`, { write, version }),
  };
}

/**
 * Without a server there is no query syntax, so a search only looks for words on the cards.
 * @param {import("./types.js").Board} board
 * @param {import("./types.js").BoardRequest} request
 */
function narrowed(board, request) {
  const words = request.where.toLowerCase().split(/\s+/).filter(Boolean);
  const names = board.projects.filter((project) => request.projects.includes(project.projectId)).map(({ name }) => name);
  if (words.length + names.length === 0) return board;
  const cards = board.cards.filter((card) => {
    const text = [card.label, card.name, ...Object.values(card.values).flat(), ...card.badges.map((badge) => badge.text)];
    const isInProject = names.length === 0 || names.includes(card.values.project?.[0] ?? "");
    return isInProject && words.every((word) => text.join(" ").toLowerCase().includes(word));
  });
  return { ...board, cards, counts: board.counts.map((_, column) => cards.filter((card) => card.column === column).length) };
}

/**
 * @param {NonNullable<import("./types.js").Schema["snapshot"]>} snapshot
 * @returns {Source}
 */
function snapshotSource(snapshot) {
  return {
    allows: () => false,
    board: async (request) => narrowed(snapshot.board, request),
    async task(id) {
      const detail = snapshot.details.find((other) => other.id === id);
      if (!detail) throw new Error("This task is not in the snapshot.");
      return detail;
    },
    write: () => Promise.reject(new Error("A snapshot cannot be changed.")),
  };
}

/** @returns {Source} */
function appSource() {
  /** @type {import("./host.js").ToolView} */
  let shown = {};
  let toolInput = {};
  /** @type {Map<string, string | null>} The status that the user has last seen of each task. */
  const seen = new Map();

  /** @param {{theme?: string}} context */
  function followTheme({ theme }) {
    if (theme) document.documentElement.style.colorScheme = theme;
  }

  /** @param {import("./host.js").HostData} result */
  function show(result) {
    try {
      shown = Host.unpack(result);
      if (shown.detail) go({ view: "task", task: shown.detail.id });
      else go({ view: shown.isList ? "list" : "board", task: "" });
    } catch (error) {
      state.failure = messageOf(error);
      return signal("draw");
    }
    return signal("load");
  }

  const host = new Host({
    "ui/notifications/tool-input": (data) => (toolInput = data.arguments ?? {}),
    "ui/notifications/tool-result": show,
    "ui/notifications/tool-cancelled": () => toast("The call was cancelled.", "warning"),
    "ui/notifications/host-context-changed": followTheme,
  });
  host.connect(schema.version).then(followTheme, (error) => toast(messageOf(error), "failure"));
  // A sandboxed frame cannot open a link itself.
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest(".prose a");
    if (link instanceof HTMLAnchorElement) host.request("ui/open-link", { url: link.href });
  });

  return {
    allows: (write) => write === "move",
    async board(request) {
      const empty = { cards: [], counts: [], older: 0, total: 0, searchError: null, implied: {}, projects: [], suggestions: {} };
      for (const card of shown.board?.cards ?? []) seen.set(card.id, card.status);
      return narrowed(shown.board ?? empty, request);
    },
    async task(id) {
      const { detail } = await host.callTool("get_task", { task: { taskId: id } });
      if (!detail) throw new Error("The host gave no task.");
      seen.set(id, detail.status);
      return detail;
    },
    async write(_, { tasks, status }) {
      try {
        for (const taskId of /** @type {string[]} */ (tasks)) {
          await host.callTool("update_task_status", { task: { taskId }, status, ifStatus: seen.get(taskId) ?? undefined });
        }
      } finally {
        // Also after a refusal, which means that what the page shows is out of date.
        if (shown.board) shown = await host.callTool(shown.isList ? "query_tasks" : "get_board", toolInput);
      }
      return {};
    },
  };
}

export const isServed = schema.source === "server";

export const source = schema.snapshot ? snapshotSource(schema.snapshot) : isServed ? serverSource() : appSource();
