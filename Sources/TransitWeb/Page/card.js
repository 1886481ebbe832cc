// How a task looks on a card, and the parts of that which other views share.

import { element, shape, span, tinted } from "./dom.js";
import { go, schema, valueOf } from "./state.js";

/**
 * A ring that fills as the task gets on.
 * @param {string | null} status
 */
export function statusIcon(status) {
  const step = schema.statuses.indexOf(status ?? "");
  const share = Math.max(0, step) / schema.statuses.indexOf("done");
  const ring = shape("circle", { class: "ring", cx: 8, cy: 8, r: 6 });
  let inside = shape("circle", { class: "pie", cx: 8, cy: 8, r: 2, pathLength: 1, "stroke-dasharray": `${share} 1` });
  if (status === "done") inside = shape("path", { class: "sign", d: "M5.300 8.200l1.900 1.900 3.500-4" });
  if (status === "abandoned") inside = shape("path", { class: "sign", d: "M5.800 5.800l4.400 4.400M10.200 5.800l-4.400 4.400" });
  return shape("svg", { class: `status-icon ${status}`, viewBox: "0 0 16 16", "aria-hidden": true }, ring, inside);
}

/** @param {import("./types.js").Card} card */
export function typeBadge(card) {
  const type = valueOf(card, "type") || "?";
  return span(`badge type ${type}`, type);
}

/** @param {import("./types.js").Card} card */
export const badgesOf = (card) => card.badges.map(({ tone, text }) => span(`badge ${tone}`, text));

/** @param {import("./types.js").Card} card */
export function cardButton(card) {
  return tinted(
    element(
      "button",
      { type: "button", class: `card ${card.status}`, "data-card": card.id },
      span("top", statusIcon(card.status), span("number", card.label), span("project dot", valueOf(card, "project"))),
      span("name", card.name),
      span("badges", typeBadge(card), badgesOf(card)),
    ),
    card.color,
  );
}

/**
 * One line that opens a task.
 * @param {import("./types.js").Card} card
 */
export function taskLink(card) {
  return element(
    "button",
    { type: "button", class: `task-link ${card.status}`, "data-focus": card.id, title: card.status, onclick: () => go({ task: card.id }) },
    statusIcon(card.status),
    span("number", card.label),
    span("name", card.name),
  );
}
