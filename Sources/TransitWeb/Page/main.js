// Starts the page, and keeps it in step with the tracker.

import { isWriting } from "./actions.js";
import { element, fill, messageOf } from "./dom.js";
import { readDraft } from "./drafts.js";
import { listenToKeys } from "./keys.js";
import { select } from "./selection.js";
import { buildShell } from "./shell.js";
import { ask, isServed, source } from "./sources.js";
import { cardWithID, signals, state } from "./state.js";
import { boardView } from "./view-board.js";
import { inboxView } from "./view-inbox.js";
import { listView } from "./view-list.js";
import { planView } from "./view-plan.js";
import { settingsView } from "./view-settings.js";
import { openTask, showOpenTask } from "./view-task.js";

const main = element("main");
const drawShell = buildShell(main);

/** @type {Map<string, import("./types.js").View>} */
const views = new Map([
  ["board", boardView()],
  ["list", listView()],
]);
if (isServed) views.set("inbox", inboxView()).set("plan", planView()).set("settings", settingsView());

function drawPage() {
  drawShell();
  state.view?.draw();
}

function boardRequest() {
  const { query, projects, sort, older, view } = state.place;
  return { where: query, projects, byPriority: sort === "priority", older: older && view === "list" };
}

async function loadBoard() {
  const board = await source.board(boardRequest());
  if (isWriting()) return;
  state.board = board;
  // An action must not reach a card that cannot be seen.
  if (state.marked.size > 0) state.marked = new Set(board.cards.map((card) => card.id).filter((id) => state.marked.has(id)));
  drawPage();
  const isTyping = document.activeElement?.matches("input, textarea") || document.querySelector("dialog[open]");
  if (state.isSelectionNew && !isTyping) select(cardWithID(state.selected));
  state.isSelectionNew = false;
}

async function loadTracker() {
  if (isServed) state.tracker = await ask("views/tracker");
}

let isLoading = false;
let isLoadDue = false;

/** Reads everything that is shown. One reading runs at a time, so an older answer never follows a newer one. */
async function load() {
  isLoadDue = true;
  if (isLoading) return;
  isLoading = true;
  while (isLoadDue) {
    isLoadDue = false;
    const results = await Promise.allSettled([loadBoard().then(loadTracker), state.view?.load?.(), openTask.page?.load()]);
    state.failure = results.flatMap((result) => (result.status === "rejected" ? [messageOf(result.reason)] : []))[0] ?? "";
    drawPage();
  }
  isLoading = false;
}

let loadedRequest = "";

function followPlace() {
  const view = state.place.view === "task" && !isServed ? null : views.get(state.place.view) ?? views.get("board") ?? null;
  const isNewView = view !== state.view;
  state.view = view;
  if (isNewView) fill(main, view?.node);
  drawPage();
  showOpenTask(main);
  const request = JSON.stringify(boardRequest());
  if (isNewView || request !== loadedRequest) load();
  loadedRequest = request;
}

/** The server answers each of these requests when something has changed. */
async function followChanges() {
  let revision = null;
  for (;;) {
    // A browser has only a few connections to a server, and hidden tabs must not hold them all.
    if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    try {
      /** @type {{revision: number}} */
      const answer = await ask("changes", { after: revision });
      if (answer.revision !== revision) load();
      revision = answer.revision;
    } catch (error) {
      revision = null;
      state.failure = messageOf(error);
      drawPage();
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

signals.addEventListener("draw", drawPage);
signals.addEventListener("load", load);
signals.addEventListener("moved", followPlace);
state.isCompact = readDraft("compact") !== null;
listenToKeys();
followPlace();
if (isServed) followChanges();
