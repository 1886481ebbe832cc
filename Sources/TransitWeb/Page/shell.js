// What is around every view: the top bar, the search and the filters, and the bar for marked cards.

import { act, sync, write } from "./actions.js";
import { openAddForm } from "./add-form.js";
import { box, button, counted, element, fill, icon, iconButton, span, tinted, withCode } from "./dom.js";
import { showKeys, toggleCompact } from "./keys.js";
import { openPicker, pickStatus, pickValue } from "./picker.js";
import { abandonOrRestore, chosenCards, clearMarks, moveSelection } from "./selection.js";
import { isServed, source } from "./sources.js";
import { addressOf, go, schema, state } from "./state.js";
import { isHistory } from "./view-board.js";

const searchBox = element("input", {
  type: "text",
  role: "searchbox",
  "aria-label": "Search",
  placeholder: schema.source === "server" ? "Search, or type:bug #v2 @me" : "Search",
  autocomplete: "off",
  spellcheck: "false",
});
searchBox.addEventListener("input", () => go({ query: searchBox.value }));
searchBox.addEventListener("keydown", (event) => {
  if (event.isComposing || !["Escape", "Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") go({ query: "" });
  searchBox.blur();
  moveSelection(0, 0);
});

export function focusSearch() {
  if (!state.view?.lanes) go({ view: "board" });
  searchBox.select();
}

/** @param {string} query */
export const toggleQuickView = (query) => go({ query: state.place.query === query ? "" : query });

export const togglePriorityOrder = () => go({ sort: state.place.sort === "priority" ? "" : "priority" });

/** @param {string} id */
function toggleProject(id) {
  const { projects } = state.place;
  go({ projects: projects.includes(id) ? projects.filter((other) => other !== id) : [...projects, id] });
}

/** Offers the projects, and the terms that would narrow the search. */
export function pickFilter() {
  const { board, place } = state;
  if (!board) return;
  /** @type {import("./picker.js").PickerOption[]} */
  const options = board.projects.map(({ projectId, name, hex }) => ({
    text: name,
    note: "Project",
    sign: tinted(span("dot"), hex),
    isSet: place.projects.includes(projectId),
    choose: () => toggleProject(projectId),
  }));
  for (const { key, label } of schema.fields) {
    for (const value of board.suggestions[key] ?? []) {
      const term = `${key}:${/[\s,]/.test(value) ? `"${value}"` : value}`;
      const isSet = ` ${place.query} `.includes(` ${term} `);
      const query = isSet ? ` ${place.query} `.replace(` ${term} `, " ") : `${place.query} ${term}`;
      options.push({ text: value, spellings: [term], note: label, isSet, choose: () => go({ query: query.trim() }) });
    }
  }
  openPicker("Filter by", "", options);
}

/**
 * @param {import("./dom.js").IconName} view
 * @param {string} label
 */
function viewLink(view, label) {
  /** @param {Event} event */
  function follow(event) {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    go({ view, older: false, ...(isHistory(state.place) && { query: "", sort: "" }) });
  }
  const href = addressOf({ ...state.place, view, task: "", older: false });
  const attributes = { href, "aria-current": state.place.view === view && "page", "data-focus": view, onclick: follow };
  return element("a", attributes, icon(view), span("text", label));
}

/** @param {import("./types.js").Tracker} tracker */
function syncSummary({ isOn, upstream, obstacle, waiting, uncommitted, unpushed, hidden }) {
  const counts = Object.entries({ waiting, uncommitted, "to push": unpushed, "hidden from git": hidden });
  const parts = counts.filter(([, count]) => count > 0).map(([what, count]) => `${count} ${what}`);
  const isPending = parts.length > 0;
  if (!isOn) parts.push("sync off");
  else if (obstacle) parts.push("offline");
  else if (!isPending) parts.push(upstream ? "in sync" : "local only");
  return { text: parts.join(" · "), tone: isOn && obstacle ? "alarm" : isPending ? "warning" : "good" };
}

function writeButtons() {
  if (!source.allows("sync")) return span("facts", isServed && "Read-only");
  const summary = state.tracker && !state.isSyncing ? syncSummary(state.tracker) : { text: state.isSyncing ? "syncing…" : "", tone: "" };
  const syncing = { type: "button", class: `button quiet sync ${summary.tone}`, "aria-label": `Sync: ${summary.text}`, title: "Sync" };
  const adding = { type: "button", class: "button primary", "aria-label": "Add a task", "data-focus": "add", onclick: openAddForm };
  return [
    element("button", { ...syncing, "data-focus": "sync", "aria-busy": state.isSyncing, onclick: sync }, icon("sync"), span("text", summary.text)),
    iconButton("undo", "Undo", () => write("undo")),
    element("button", adding, icon("add"), span("text", "Add")),
  ];
}

function filterChips() {
  const { query, sort, older, projects, view } = state.place;
  /**
   * @param {string} label
   * @param {boolean} isOn
   * @param {() => unknown} toggle
   */
  const chip = (label, isOn, toggle) => button(label, toggle, { class: "chip", "aria-pressed": isOn });
  const chosen = state.board?.projects.filter(({ projectId }) => projects.includes(projectId)) ?? [];
  const chips = [
    element("button", { type: "button", class: "chip", "data-focus": "filter", onclick: pickFilter }, icon("filter"), "Filter"),
    ...chosen.map(({ projectId, name }) => chip(name, true, () => toggleProject(projectId))),
  ];
  if (isServed) chips.push(...schema.quickViews.map((quick) => chip(quick.name, query === quick.query, () => toggleQuickView(quick.query))));
  if (isServed && view === "board") chips.push(chip("By priority", sort === "priority", togglePriorityOrder));
  if (isServed && view === "list") chips.push(chip("Finished earlier", older, () => go({ older: !older })));
  if (view === "board") chips.push(chip("Compact", state.isCompact, toggleCompact));
  return chips;
}

function bulkButtons() {
  const cards = chosenCards();
  const fields = schema.fields.filter((field) => field.shortcut || field.kind === "project");
  return [
    span("count", `${counted(cards.length, "task")} marked`),
    button("Status", () => pickStatus(cards)),
    ...fields.map((field) => button(field.label, () => pickValue(field, cards))),
    cards.every((card) => card.actions.includes("approve")) && button("Approve", () => act("approve", cards)),
    button("Abandon", () => abandonOrRestore(cards)),
    iconButton("close", "Unmark", clearMarks),
  ];
}

/** What to say where there is no task at all, or the tasks cannot be read. */
function bannerText() {
  const { board, failure, view } = state;
  if (failure || !board || !view?.lanes) return failure;
  if (board.searchError || board.total > 0 || !isServed) return board.searchError ?? "";
  return board.projects.length > 0 ? "No tasks yet. Press Add, or the key a." : "No tasks yet. Press Add to make a project, and then again for a task.";
}

/** Builds the page around `main`, and returns the function that draws its parts. */
export function buildShell(/** @type {HTMLElement} */ main) {
  const [name, controls, chips] = [span("name"), box("controls"), box("chips")];
  const navigation = element("nav", { "aria-label": "Views" });
  const banner = element("p", { class: "banner", role: "alert" });
  const bulk = element("div", { class: "bulk", role: "toolbar", "aria-label": "Marked tasks" });
  const search = element("label", { class: "search" }, icon("search"), searchBox, element("kbd", { "aria-hidden": true }, "/"));
  const keys = button("Keys", showKeys, { class: "button quiet keys-button" });
  const toolbar = box("toolbar", search, chips, keys);
  const taken = schema.snapshot && new Date(schema.snapshot.date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const top = element("header", { class: "top-bar" }, element("h1", {}, icon("logo"), "Transit", name), navigation, controls);
  document.documentElement.className = schema.source;
  document.body.append(top, toolbar, banner, main, bulk);

  return () => {
    const served = isServed ? [viewLink("inbox", "Inbox"), viewLink("plan", "Plan"), viewLink("settings", "Settings")] : [];
    fill(navigation, viewLink("board", "Board"), viewLink("list", "List"), served);
    fill(controls, taken ? span("facts", `A read-only snapshot from ${taken}`) : writeButtons());
    fill(name, state.tracker?.name);
    fill(chips, filterChips());
    fill(bulk, state.marked.size > 0 && Boolean(state.view?.lanes) && bulkButtons());
    // A screen reader says an alert again each time that it is written.
    if (banner.textContent !== bannerText().replaceAll("`", "")) fill(banner, withCode(bannerText()));
    if (searchBox.value !== state.place.query) searchBox.value = state.place.query;
    toolbar.hidden = !state.view?.lanes;
    document.title = state.tracker ? `${state.tracker.name} · Transit` : "Transit";
  };
}
