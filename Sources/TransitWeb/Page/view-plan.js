// Milestones with their progress, what blocks what, and how much gets finished.

import { blockerGraph, burnUpChart, throughputChart } from "./charts.js";
import { box, button, counted, element, fill, shortDay, span } from "./dom.js";
import { ask } from "./sources.js";
import { go } from "./state.js";

/** @param {import("./types.js").Milestone} milestone */
function milestoneCard({ name, due, description, done, open, blocked, burnUp, status }) {
  const total = done + open;
  const showTasks = () => go({ view: "list", query: `milestone:"${name}"`, older: true, sort: "status" });
  const facts = [`${done} of ${total} done`, blocked > 0 && `${blocked} blocked`, due && `due ${shortDay(due)}`, status === "closed" && status];
  return element(
    "article",
    { class: "milestone" },
    element("h3", {}, button(name, showTasks, { class: "link" }), span("share", `${Math.round((100 * done) / Math.max(1, total))}%`)),
    element("progress", { max: Math.max(1, total), value: done, "aria-label": `Progress of ${name}` }),
    element("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    description && element("p", { class: "facts about" }, description),
    burnUpChart(burnUp),
  );
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
function planSection(title, ...children) {
  return element("section", { class: "panel", "aria-label": title }, element("h2", {}, title), ...children);
}

/** @returns {import("./types.js").View} */
export function planView() {
  const content = box("page wide");
  let drawn = "";
  return {
    node: box("scroller", content),
    draw() {},
    async load() {
      /** @type {import("./types.js").Plan} */
      const plan = await ask("views/plan");
      // Drawing the same again would lose the place that the graph is scrolled to.
      if (drawn === JSON.stringify(plan)) return;
      drawn = JSON.stringify(plan);
      const { milestones, graph, weeks } = plan;
      fill(
        content,
        planSection(
          "Milestones",
          milestones.length > 0 ? box("milestones", milestones.map(milestoneCard)) : box("empty", "No milestones yet. Add one in Settings."),
        ),
        planSection("Done each week", weeks.length > 0 ? throughputChart(weeks) : box("empty", "Nothing was finished in the last weeks.")),
        planSection(
          "Blockers",
          graph.cards.length > 0 ? blockerGraph(graph) : box("empty", "No open task has a blocker."),
          graph.omitted > 0 && box("empty", `${counted(graph.omitted, "more task")} with blockers are not drawn.`),
        ),
      );
    },
  };
}
