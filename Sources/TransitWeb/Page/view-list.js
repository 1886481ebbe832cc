// The tasks as a table that can be sorted, and in which several can be chosen.

import { idsOf } from "./actions.js";
import { statusIcon, typeBadge } from "./card.js";
import { box, element, fill, icon, moment, shortDay, span, tinted } from "./dom.js";
import { clickCard, keepingFocus, markUpTo, showSelection, toggleMark } from "./selection.js";
import { source } from "./sources.js";
import { go, schema, signal, state, valueOf } from "./state.js";
import { VirtualList } from "./virtual-list.js";

/**
 * @typedef {object} TableColumn
 * @property {string} key
 * @property {string} label
 * @property {(card: import("./types.js").Card) => string | number | null} rank Null sorts last, in either direction.
 * @property {(card: import("./types.js").Card) => import("./dom.js").Child} cell
 */

/**
 * @param {string} key
 * @param {TableColumn["cell"]} cell
 * @returns {TableColumn}
 */
function fieldColumn(key, cell = (card) => valueOf(card, key)) {
  const field = schema.fields.find((other) => other.key === key);
  /** @type {TableColumn["rank"]} */
  function rank(card) {
    // A task without a priority ranks as one of the middle priority does.
    const value = valueOf(card, key) || (key === "priority" ? "medium" : "");
    if (!value) return null;
    return field?.kind === "choice" ? field.choices.indexOf(value) : value;
  }
  return { key, label: field?.label ?? key, rank, cell };
}

/** @param {import("./types.js").Card} card */
function nameCell(card) {
  const shown = card.badges.filter(({ tone, text }) => ["tag", "handoff", "branch"].includes(tone) || text.startsWith("blocked"));
  const name = element("button", { type: "button", class: "name", "data-card": card.id }, card.name);
  return [name, ...shown.map(({ tone, text }) => span(`badge ${tone}`, text))];
}

/** @type {TableColumn[]} */
const tableColumns = [
  { key: "number", label: "Task", rank: (card) => card.number, cell: (card) => card.label },
  { key: "name", label: "Name", rank: (card) => card.name, cell: nameCell },
  {
    key: "status",
    label: "Status",
    rank: (card) => schema.statuses.indexOf(card.status ?? ""),
    cell: (card) => [statusIcon(card.status), span("text", card.status ?? "?")],
  },
  fieldColumn("priority", (card) => span(`priority ${valueOf(card, "priority")}`, valueOf(card, "priority"))),
  fieldColumn("type", typeBadge),
  fieldColumn("project", (card) => tinted(span("dot", valueOf(card, "project")), card.color)),
  fieldColumn("assignee"),
  fieldColumn("milestone"),
  fieldColumn("due", (card) => card.values.due && shortDay(valueOf(card, "due"))),
  { key: "changed", label: "Moved", rank: (card) => card.changed, cell: (card) => moment(card.changed) },
];

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {import("./types.js").Card[]} cards */
function sortedCards(cards) {
  const { sort } = state.place;
  const direction = sort.startsWith("-") ? -1 : 1;
  const { rank } = tableColumns.find(({ key }) => key === sort.replace("-", "")) ?? tableColumns[0];
  const ranked = cards.map((card) => ({ card, rank: rank(card) }));
  ranked.sort(({ rank: left }, { rank: right }) => {
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    const isNumeric = typeof left === "number" && typeof right === "number";
    return direction * (isNumeric ? left - right : collator.compare(String(left), String(right)));
  });
  return ranked.map(({ card }) => card);
}

/** @param {TableColumn} column */
function headerCell({ key, label }) {
  const sort = state.place.sort || "number";
  const order = sort === key ? "ascending" : sort === `-${key}` ? "descending" : null;
  const attributes = { type: "button", "data-focus": key, onclick: () => go({ sort: sort === key ? `-${key}` : key }) };
  const control = element("button", attributes, label, order && icon(order === "ascending" ? "up" : "down"));
  return element("div", { class: `cell ${key}-cell`, role: "columnheader", "aria-sort": order }, control);
}

/**
 * @param {string} role
 * @param {import("./dom.js").Attributes} attributes
 */
function checkCell(role, attributes) {
  const check = source.allows("edit") && element("input", { type: "checkbox", ...attributes });
  return element("label", { class: "cell check-cell", role }, check);
}

/** @param {import("./types.js").Card} card */
function tableRow(card) {
  /** @param {Event} event */
  function click(event) {
    if (!(event instanceof MouseEvent) || !(event.target instanceof Element)) return;
    if (!event.target.closest(".check-cell")) return clickCard(card.id, event);
    if (!(event.target instanceof HTMLInputElement)) return;
    if (event.shiftKey) markUpTo(card.id);
    else toggleMark(card.id);
    state.selected = card.id;
  }
  const cells = tableColumns.map(({ key, cell }) => element("div", { class: `cell ${key}-cell`, role: "cell" }, cell(card)));
  const check = checkCell("cell", { "aria-label": `Mark ${card.label}`, tabindex: -1 });
  return element("div", { class: `row ${card.status}`, role: "row", onclick: click }, check, cells);
}

/** @returns {import("./types.js").View} */
export function listView() {
  /** @type {import("./types.js").Card[]} */
  let cards = [];
  const list = new VirtualList({
    role: "rowgroup",
    usualHeight: () => 40,
    signature: (card) => JSON.stringify(card),
    draw: tableRow,
    refresh(row, card, index) {
      showSelection(row, card.id);
      row.setAttribute("aria-rowindex", String(index + 2));
      row.querySelector(".name")?.setAttribute("tabindex", card.id === state.selected || index === 0 ? "0" : "-1");
      const check = row.querySelector("input");
      if (check) check.checked = state.marked.has(card.id);
    },
  });
  const header = element("div", { class: "row header", role: "row" });
  const emptyNote = box("empty");
  const node = element("div", { class: "table", role: "table", "aria-label": "Tasks" }, header, emptyNote, list.node);

  function toggleAll() {
    state.marked = new Set(state.marked.size < cards.length ? idsOf(cards) : []);
    signal("draw");
  }

  return {
    node,
    lanes: () => [cards],
    draw() {
      if (!state.board) return;
      cards = sortedCards(state.board.cards);
      const isAllMarked = cards.length > 0 && state.marked.size === cards.length;
      const all = checkCell("columnheader", { "aria-label": "Mark all", "data-focus": "all", checked: isAllMarked, onclick: toggleAll });
      fill(header, all, tableColumns.map(headerCell));
      // A column in which no task has a value leaves its room to the names.
      for (const key of ["priority", "assignee", "milestone", "due"]) {
        node.classList.toggle(`without-${key}`, !cards.some((card) => card.values[key]));
      }
      emptyNote.textContent = cards.length === 0 ? "No task matches." : "";
      node.setAttribute("aria-rowcount", String(cards.length + 1));
      keepingFocus(node, () => list.show(cards));
    },
    reveal: (id) => list.reveal(id)?.querySelector("button")?.focus({ preventScroll: true }),
  };
}
