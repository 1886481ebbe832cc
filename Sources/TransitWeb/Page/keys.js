// The keys, which are those of the terminal board.

import { act, moveToColumn, sync, write, writeWithText } from "./actions.js";
import { openAddForm } from "./add-form.js";
import { dismissToasts, finishClosingDialogs, openDialog } from "./dialogs.js";
import { box, element, iconButton } from "./dom.js";
import { writeDraft } from "./drafts.js";
import { pickStatus, pickValue } from "./picker.js";
import { abandonOrRestore, chosenCards, clearMarks, moveSelection, select, settle, stepTask, toggleMark } from "./selection.js";
import { focusSearch, pickFilter, togglePriorityOrder, toggleQuickView } from "./shell.js";
import { isServed, source } from "./sources.js";
import { cardWithID, go, schema, signal, state } from "./state.js";
import { showHistory } from "./view-board.js";
import { openTask } from "./view-task.js";

/** @type {Record<string, (cards: import("./types.js").Card[]) => unknown>} The keys that act on tasks. */
const taskKeys = {
  m: pickStatus,
  x: abandonOrRestore,
  y: (cards) => settle(cards, "approve"),
  n: (cards) => act("reject", cards),
  w: (cards) => act("claim", cards),
  W: (cards) => act("release", cards),
  t: (cards) => act("take", cards),
  c: (cards) => (openTask.page ? openTask.page.comments.edit() : writeWithText("comment", cards)),
  e: (cards) => (openTask.page ? openTask.page.description.edit() : go({ task: cards[0].id })),
};
for (const field of schema.fields) if (field.shortcut) taskKeys[field.shortcut] = (cards) => pickValue(field, cards);

/** @type {Record<string, () => unknown>} The keys that work in the open task too. */
const commonKeys = { u: () => write("undo"), s: sync, "?": showKeys };

/** @type {Record<string, () => unknown>} */
const viewKeys = {
  h: () => moveSelection(-1, 0),
  l: () => moveSelection(1, 0),
  k: () => moveSelection(0, -1),
  j: () => moveSelection(0, 1),
  g: () => moveSelection(0, -Infinity),
  G: () => moveSelection(0, Infinity),
  H: () => carry(-1),
  L: () => carry(1),
  " ": markAndGoOn,
  a: openAddForm,
  "/": focusSearch,
  f: pickFilter,
  z: toggleCompact,
  Escape: () => dismissToasts() || (state.marked.size > 0 ? clearMarks() : go({ query: "" })),
};
if (schema.source === "server") {
  Object.assign(viewKeys, { o: showHistory, 4: togglePriorityOrder, ",": () => go({ view: "settings" }) });
  for (const view of schema.quickViews) viewKeys[view.key] = () => toggleQuickView(view.query);
}

/** @type {Record<string, string | undefined>} */
const keySynonyms = { ArrowLeft: "h", ArrowRight: "l", ArrowUp: "k", ArrowDown: "j", Home: "g", End: "G" };

/** @param {number} step */
function carry(step) {
  const cards = chosenCards();
  const lead = cards.find((card) => card.id === state.selected) ?? cards[0];
  if (!lead) return;
  moveToColumn(cards, lead.column + step);
  select(cardWithID(lead.id));
}

function markAndGoOn() {
  if (!state.selected || !source.allows("edit")) return;
  toggleMark(state.selected);
  moveSelection(0, 1);
}

export function toggleCompact() {
  state.isCompact = !state.isCompact;
  writeDraft("compact", state.isCompact ? "yes" : null);
  signal("draw");
}

export function showKeys() {
  const meanings = [
    ["h j k l", "Select a card, as the arrows do"],
    ["H L", "Move it to the next column"],
    ["Enter", "Open it"],
    ["J K", "Open the next or the previous card"],
    ["Space", "Mark cards for one action"],
    ["m p", "Set its status or its priority"],
    ["@ # M B", "Set its assignee, a tag, its milestone or a blocker"],
    ["y n", "Approve or reject it"],
    ["w W", "Claim or release it"],
    ["e c x", "Edit it, comment, abandon or restore it"],
    ["a", "Add a task"],
    ["/ f", "Search or filter"],
    ["1 2 3 4", "Waiting for me, mine, ready; sort by priority"],
    ["z o", "One line for each card; what was finished earlier"],
    ["s u", "Sync or undo"],
  ];
  const rows = meanings.flatMap(([keys, meaning]) => [
    element("dt", {}, keys.split(" ").map((key) => element("kbd", {}, key))),
    element("dd", {}, meaning),
  ]);
  const heading = element("h2", {}, "Keys", iconButton("close", "Close", () => dialog.close()));
  const dialog = openDialog("sheet", "Keys", box("form", heading, element("dl", { class: "keys" }, rows)));
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionOf(event) {
  const { page } = openTask;
  const synonym = page ? undefined : keySynonyms[event.key];
  const key = synonym && event.shiftKey && "hl".includes(synonym) ? synonym.toUpperCase() : synonym ?? event.key;
  const cards = page ? [page.task ?? []].flat() : chosenCards();
  const isAllowed = isServed ? source.allows("edit") : source.allows("move") && "mx".includes(key);
  if (key in taskKeys) return isAllowed && cards.length > 0 ? () => taskKeys[key](cards) : undefined;
  if (page) return { ...commonKeys, J: () => stepTask(1), K: () => stepTask(-1) }[key];
  // Space presses any other button, and the arrows scroll a view that has no cards.
  const isOnControl = event.target instanceof Element && event.target.matches("button:not([data-card]), a, input, summary");
  if ((key === " " && isOnControl) || ((synonym || key === " ") && !state.view?.lanes)) return undefined;
  return viewKeys[key] ?? commonKeys[key];
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const { target } = event;
  const isTyping = target instanceof Element && target.isConnected && target.matches("input:not([type=checkbox]), textarea, select");
  // Some keyboards need AltGr or Option for @ and #.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !"@#".includes(event.key));
  if (isTyping || isShortcut || event.defaultPrevented || document.querySelector("dialog[open]:not(.drawer)")) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * A closed dialog whose opener is gone keeps the focus for a moment. The key is then meant for the page.
 * @param {KeyboardEvent} event
 */
function keepFromClosedDialogs(event) {
  finishClosingDialogs();
  if (!(event.target instanceof Element) || event.target.isConnected) return;
  event.stopPropagation();
  followKey(event);
}

export function listenToKeys() {
  addEventListener("focusin", ({ target }) => {
    const id = target instanceof HTMLElement && target.dataset.card;
    // A dialog that closes gives the focus back to its opener, although the selection may have moved on.
    if (document.querySelector("dialog")) return;
    // A click marks a range from the card that was selected before it.
    if (id && id !== state.selected && target.matches(":focus-visible")) select(cardWithID(id));
  });
  addEventListener("keydown", keepFromClosedDialogs, { capture: true });
  addEventListener("keydown", followKey);
}
