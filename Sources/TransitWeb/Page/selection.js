// The selected card and the marked ones, which the board and the list share.

import { idsOf, write } from "./actions.js";
import { cardWithID, go, signal, state } from "./state.js";

/** Where the selected card is among the view's lanes. */
function selectedPlace() {
  const lanes = state.view?.lanes?.() ?? [];
  const lane = lanes.findIndex((cards) => cards.some((card) => card.id === state.selected));
  return { lanes, lane, row: lanes[lane]?.findIndex((card) => card.id === state.selected) ?? -1 };
}

/** @param {import("./types.js").Card | undefined} card */
export function select(card) {
  if (!card) return;
  state.selected = card.id;
  state.column = card.column;
  signal("draw");
  state.view?.reveal?.(card.id);
}

/**
 * Without a selection, the first key selects the top card of the column in view.
 * @param {number} across
 * @param {number} down
 */
export function moveSelection(across, down) {
  const { lanes, lane, row } = selectedPlace();
  if (lane < 0) return select((lanes[state.column]?.length ? lanes[state.column] : lanes.flat())[0]);
  let next = lane + across;
  while (lanes[next]?.length === 0) next += across;
  const cards = lanes[next] ?? [];
  return select(cards[Math.max(0, Math.min(row + down, cards.length - 1))]);
}

/** @param {string} id */
export function toggleMark(id) {
  if (!state.marked.delete(id)) state.marked.add(id);
  signal("draw");
}

/**
 * Marks every card from the selected one to this one.
 * @param {string} id
 */
export function markUpTo(id) {
  const { lanes, lane, row } = selectedPlace();
  const other = lanes[lane]?.findIndex((card) => card.id === id) ?? -1;
  const range = other < 0 ? [id] : idsOf(lanes[lane].slice(Math.min(row, other), Math.max(row, other) + 1));
  for (const each of range) state.marked.add(each);
  signal("draw");
}

export function clearMarks() {
  state.marked.clear();
  signal("draw");
}

/** The marked cards, else the selected one. */
export function chosenCards() {
  if (state.marked.size > 0) return state.board?.cards.filter((card) => state.marked.has(card.id)) ?? [];
  const card = state.view?.lanes && cardWithID(state.selected);
  return card ? [card] : [];
}

/**
 * A click opens a card. With Shift it marks a range, and with Ctrl or Command it marks the card.
 * @param {string} id
 * @param {MouseEvent} event
 */
export function clickCard(id, event) {
  if (event.shiftKey) markUpTo(id);
  else if (event.ctrlKey || event.metaKey) toggleMark(id);
  else go({ task: id });
  state.selected = id;
}

/**
 * Makes a write that is done with these cards. The selection stays in its column, on the next card.
 * @param {import("./types.js").Card[]} cards
 * @param {string} name
 * @param {Record<string, unknown>} input
 */
export async function settle(cards, name, input = {}) {
  const before = { selected: state.selected, marked: [...state.marked] };
  const ids = new Set(idsOf(cards));
  const { lanes, lane, row } = selectedPlace();
  const isOther = (/** @type {import("./types.js").Card} */ card) => !ids.has(card.id);
  for (const id of ids) state.marked.delete(id);
  if (lane >= 0) select(lanes[lane].slice(row).find(isOther) ?? lanes[lane].filter(isOther).at(-1));
  const next = state.selected;
  // After a refusal the user is back where they were, unless they have gone on meanwhile.
  if ((await write(name, { tasks: [...ids], ...input })) || state.selected !== next) return;
  for (const id of before.marked) state.marked.add(id);
  select(cardWithID(before.selected));
}

/** @param {import("./types.js").Card[]} cards */
export function abandonOrRestore(cards) {
  settle(cards, "move", { status: cards.every((card) => card.status === "abandoned") ? "idea" : "abandoned" });
}

/**
 * Opens the next or the previous card of the column in place of the open one.
 * @param {number} step
 */
export function stepTask(step) {
  // After a change of status the selection has moved on already.
  if (step < 0 || state.selected === state.place.task) moveSelection(0, step);
  if (state.selected && state.selected !== state.place.task) go({ task: state.selected }, false);
}

/**
 * @param {HTMLElement} node
 * @param {string} id
 */
export function showSelection(node, id) {
  node.classList.toggle("selected", id === state.selected);
  node.classList.toggle("marked", state.marked.has(id));
}

/**
 * Draws a view, and gives the focus back to the selected card if that has lost it to a new element.
 * @param {HTMLElement} view
 * @param {() => void} draw
 */
export function keepingFocus(view, draw) {
  const hadFocus = view.contains(document.activeElement);
  draw();
  if (!hadFocus || view.contains(document.activeElement)) return;
  const card = view.querySelector(`[data-card="${CSS.escape(state.selected)}"]`);
  if (card instanceof HTMLElement) card.focus({ preventScroll: true });
}
