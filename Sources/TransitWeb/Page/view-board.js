// The kanban: five columns that scroll on their own, or one with a bar to choose it.

import { moveToColumn } from "./actions.js";
import { cardButton, statusIcon } from "./card.js";
import { box, button, counted, element, fill, span } from "./dom.js";
import { enableDragging, isDragging } from "./drag.js";
import { chosenCards, clickCard, keepingFocus, showSelection } from "./selection.js";
import { isServed, source } from "./sources.js";
import { cardWithID, go, schema, signal, state } from "./state.js";
import { VirtualList } from "./virtual-list.js";

/** @param {number} index */
function boardColumn(index) {
  const { name, short, status } = schema.columns[index];
  /** @type {import("./types.js").Card[]} */
  let cards = [];
  const isFirstAbandoned = (/** @type {number} */ row) => cards[row].status === "abandoned" && cards[row - 1]?.status !== "abandoned";
  const list = new VirtualList({
    role: "list",
    usualHeight: () => (state.isCompact ? 36 : 104),
    signature: (card, row) => JSON.stringify([card, isFirstAbandoned(row)]),
    draw: (card, row) =>
      element("div", { class: "slot", role: "listitem" }, isFirstAbandoned(row) && box("separator", "Abandoned"), cardButton(card)),
    refresh(slot, card, row) {
      showSelection(slot, card.id);
      slot.setAttribute("aria-posinset", String(row + 1));
      slot.setAttribute("aria-setsize", String(cards.length));
      // Tab stops once in each column, and the arrow keys go on from there.
      slot.lastElementChild?.setAttribute("tabindex", card.id === state.selected || row === 0 ? "0" : "-1");
    },
  });
  const counts = [span("count"), span("count")];
  const emptyNote = box("empty");
  const footer = box("column-footer");
  const heading = element("h2", {}, statusIcon(status), name, counts[0]);
  const node = element("section", { class: "column", "aria-label": name, "data-column": index }, heading, emptyNote, list.node, footer);
  const choose = () => {
    state.column = index;
    signal("draw");
  };
  const segment = element("button", { type: "button", "data-column": index, onclick: choose }, short, " ", counts[1]);

  /** @param {import("./types.js").Board} board */
  function draw(board) {
    cards = board.cards.filter((card) => card.column === index);
    const total = board.counts[index] ?? 0;
    for (const count of counts) count.textContent = total.toLocaleString("en");
    node.classList.toggle("current", index === state.column);
    segment.setAttribute("aria-pressed", String(index === state.column));
    emptyNote.textContent = total === 0 ? `No tasks in ${name}` : "";
    const isLast = index === schema.columns.length - 1;
    fill(footer, total > cards.length && `${total - cards.length} more are not shown`, isLast && olderLink(board.older));
    list.show(cards);
  }

  return { node, segment, list, draw, cards: () => cards };
}

/** @param {number} count */
function olderLink(count) {
  if (count === 0) return null;
  if (!isServed) return `${counted(count, "task")} finished over ${schema.recentHours} hours ago`;
  return button(`${count.toLocaleString("en")} finished earlier`, showHistory, { class: "button quiet" });
}

const historyPlace = { view: "list", query: "is:closed", older: true, sort: "-changed" };

export const showHistory = () => go(historyPlace);

/** @param {import("./state.js").Place} place */
export const isHistory = (place) => place.older && place.query === historyPlace.query;

/** @returns {import("./types.js").View} */
export function boardView() {
  const columns = schema.columns.map((_, index) => boardColumn(index));
  const segments = element("div", { class: "segments", role: "group", "aria-label": "Columns" }, columns.map(({ segment }) => segment));
  const node = box("board", segments, box("columns", columns.map((column) => column.node)));

  node.addEventListener("click", (event) => {
    const id = event.target instanceof Element && event.target.closest(".card")?.getAttribute("data-card");
    if (id) clickCard(id, event);
  });
  if (source.allows("move")) {
    enableDragging(node, (id, column) => {
      const card = cardWithID(id);
      state.selected = id;
      if (card && column !== null) moveToColumn(state.marked.has(id) ? chosenCards() : [card], column);
      signal("draw");
    });
  }

  return {
    node,
    lanes: () => columns.map((column) => column.cards()),
    draw() {
      const { board } = state;
      if (!board || isDragging()) return;
      if (node.classList.contains("compact") !== state.isCompact) {
        node.classList.toggle("compact");
        for (const column of columns) column.list.forgetHeights();
      }
      keepingFocus(node, () => columns.forEach((column) => column.draw(board)));
    },
    reveal(id) {
      for (const column of columns) column.list.reveal(id)?.querySelector("button")?.focus({ preventScroll: true });
    },
  };
}
