// What `transit status` says: what waits for a person, what is under way, and what is next.

import { act, actionLabels } from "./actions.js";
import { badgesOf, taskLink } from "./card.js";
import { box, button, counted, element, fill, moment, span, withCode } from "./dom.js";
import { ask, source } from "./sources.js";

/** @param {import("./types.js").Card} card */
function inboxRow(card) {
  /**
   * @param {string} label
   * @param {() => unknown} action
   */
  const control = (label, action) => button(label, action, { "aria-label": `${label} ${card.label}`, "data-focus": label + card.id });
  const buttons = card.actions.map((name) => control(actionLabels[name], () => act(name, [card])));
  return element(
    "li",
    { class: "inbox-row" },
    box("what", taskLink(card), span("badges", badgesOf(card), moment(card.changed))),
    source.allows("move") && box("buttons", buttons),
  );
}

/** @param {import("./types.js").Inbox["sections"][number]} section */
function inboxSection({ title, cards }, /** @type {number} */ index) {
  const mostShown = 50;
  const isFirst = index === 0;
  if (cards.length === 0 && !isFirst) return null;
  return element(
    "section",
    { class: "panel", "aria-label": title },
    element("h2", {}, title, span("count", String(cards.length))),
    element("ul", {}, cards.slice(0, mostShown).map(inboxRow)),
    cards.length === 0 && box("empty", "Nothing waits for you."),
    cards.length > mostShown && box("empty", `${cards.length - mostShown} more are in the list.`),
  );
}

/** @returns {import("./types.js").View} */
export function inboxView() {
  const content = box("page");
  return {
    node: box("scroller", content),
    draw() {},
    async load() {
      /** @type {import("./types.js").Inbox} */
      const inbox = await ask("views/inbox");
      const lost = `${counted(inbox.overwritten, "version")} lost a merge. \`transit conflicts\` shows them.`;
      const hadFocus = content.contains(document.activeElement);
      fill(
        content,
        inbox.pushFailure && box("notice", `The last push failed. ${inbox.pushFailure}`),
        inbox.overwritten > 0 && box("notice", withCode(lost)),
        inbox.sections.map(inboxSection),
      );
      // The button that was pressed goes with its row.
      if (hadFocus && !content.contains(document.activeElement)) content.querySelector("button")?.focus();
    },
  };
}
