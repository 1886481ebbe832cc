// What the page shows. The part that says where the user is lives in the address, so it can be bookmarked.

/** @type {import("./types.js").Schema} */
export const schema = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * @typedef {object} Place
 * @property {string} view
 * @property {string} query
 * @property {string[]} projects
 * @property {string} sort A column's key, with a dash before it for the reverse.
 * @property {boolean} older Whether the list has the tasks that were finished long ago.
 * @property {string} task The id of the open task, or nothing.
 */

/** @returns {Place} */
function placeInAddress() {
  const address = new URLSearchParams(location.search);
  return {
    view: address.get("view") ?? "board",
    query: address.get("q") ?? "",
    projects: address.getAll("project"),
    sort: address.get("sort") ?? "",
    older: address.has("older"),
    task: address.get("task") ?? "",
  };
}

export const state = {
  place: placeInAddress(),
  /** @type {import("./types.js").Board | null} */
  board: null,
  /** @type {import("./types.js").Tracker | null} */
  tracker: null,
  /** @type {import("./types.js").View | null} */
  view: null,
  /** The id of the selected card, or nothing. */
  selected: "",
  /** Whether the selected card is to be shown and focused once the tasks have been read again. */
  isSelectionNew: false,
  /** The column that a narrow screen shows. It starts on In Progress. */
  column: 3,
  /** @type {Set<string>} */
  marked: new Set(),
  isCompact: false,
  isSyncing: false,
  /** Why the tasks cannot be read, or nothing. */
  failure: "",
};

/** What the modules tell each other: "draw" the state again, "load" the tasks again, or the user has "moved". */
export const signals = new EventTarget();

/** @param {"draw" | "load" | "moved"} name */
export const signal = (name) => signals.dispatchEvent(new Event(name));

/**
 * @param {Partial<Place>} change
 * @param {boolean} isNewPage Whether Back leads to the place before.
 */
export function go(change, isNewPage = "view" in change || "task" in change) {
  Object.assign(state.place, change);
  // A sandboxed frame has no address of its own.
  if (schema.source !== "app") history[isNewPage ? "pushState" : "replaceState"](null, "", addressOf(state.place));
  signal("moved");
}

/** @param {Place} place */
export function addressOf(place) {
  const address = new URLSearchParams();
  if (place.view !== "board") address.set("view", place.view);
  if (place.query) address.set("q", place.query);
  for (const project of place.projects) address.append("project", project);
  if (place.sort) address.set("sort", place.sort);
  if (place.older) address.set("older", "1");
  if (place.task) address.set("task", place.task);
  const search = address.toString();
  return location.pathname + (search && `?${search}`) + location.hash;
}

addEventListener("popstate", () => {
  for (const picker of document.querySelectorAll("dialog")) if (picker.matches(".picker")) picker.close();
  state.place = placeInAddress();
  signal("moved");
});

/** @param {string} id */
export const cardWithID = (id) => state.board?.cards.find((card) => card.id === id);

/**
 * @param {import("./types.js").Card} card
 * @param {string} key
 */
export const valueOf = (card, key) => card.values[key]?.join(", ") ?? "";
