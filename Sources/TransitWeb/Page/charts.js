// The drawings of the plan: a burn-up, the weeks' throughput, and the graph of blockers.

import { taskLink } from "./card.js";
import { box, element, shape, shortDay, span, tinted } from "./dom.js";

/** @param {import("./types.js").BurnUpSample[]} samples */
export function burnUpChart(samples) {
  if (samples.length === 0) return null;
  const highest = Math.max(1, ...samples.map((sample) => sample.scope));
  const last = samples[samples.length - 1];

  /** @param {"scope" | "done"} series */
  function area(series) {
    const points = samples.map((sample, index) => `${(index / (samples.length - 1)) * 100},${100 - (sample[series] / highest) * 96}`);
    return [
      shape("polygon", { class: `area ${series}`, points: `0,100 ${points.join(" ")} 100,100` }),
      shape("polyline", { class: `line ${series}`, points: points.join(" ") }),
    ];
  }

  const label = `Burn-up: ${last.done} of ${last.scope} tasks are done`;
  const drawing = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label }, area("scope"), area("done"));
  return box("burn-up", drawing, box("axis", span("", shortDay(samples[0].day)), span("", shortDay(last.day))));
}

/** @param {import("./types.js").Week[]} weeks */
export function throughputChart(weeks) {
  const highest = Math.max(1, ...weeks.map((week) => week.done));
  const bars = weeks.map(({ day, done, abandoned }) => {
    const bar = span("bar");
    bar.style.height = `${(done / highest) * 120}px`;
    const label = `Week of ${shortDay(day)}: ${done} done, ${abandoned} abandoned`;
    return element("li", { title: label, "aria-label": label }, span("value", done > 0 && String(done)), bar, span("day", shortDay(day)));
  });
  return element("ol", { class: "throughput" }, bars);
}

/**
 * Puts each task one step to the right of its furthest blocker.
 * @param {import("./types.js").Graph} graph
 */
function depthsIn({ cards, edges }) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  /**
   * @param {string} id
   * @returns {number}
   */
  function depthOf(id) {
    if (!depths.has(id)) {
      // In a cycle this first value is what ends the search.
      depths.set(id, 0);
      depths.set(id, Math.max(0, ...edges.filter(({ to }) => to === id).map(({ from }) => depthOf(from) + 1)));
    }
    return depths.get(id) ?? 0;
  }
  for (const card of cards) depthOf(card.id);
  return depths;
}

/**
 * Gives each task a column and a row. Tasks that are joined come one after another, and a chain stays on one row if it can.
 * @param {import("./types.js").Graph} graph
 */
function cellsIn(graph) {
  const depths = depthsIn(graph);
  /** @type {Map<string, {column: number, row: number}>} */
  const cells = new Map();
  let firstRow = 0;
  for (const start of graph.cards) {
    if (cells.has(start.id)) continue;
    const group = new Set([start.id]);
    for (const id of group) {
      for (const { from, to } of graph.edges) if (from === id || to === id) group.add(from).add(to);
    }
    /** @type {number[]} */
    const nextRows = [];
    for (const id of [...group].sort((left, right) => (depths.get(left) ?? 0) - (depths.get(right) ?? 0))) {
      const column = depths.get(id) ?? 0;
      const blocker = graph.edges.find(({ from, to }) => to === id && cells.has(from))?.from ?? "";
      const row = Math.max(nextRows[column] ?? firstRow, cells.get(blocker)?.row ?? 0);
      cells.set(id, { column, row });
      nextRows[column] = row + 1;
    }
    firstRow = Math.max(...nextRows.filter(Boolean));
  }
  return cells;
}

/** @param {import("./types.js").Graph} graph */
export function blockerGraph(graph) {
  const [width, height, across, down] = [244, 36, 290, 46];
  const cells = cellsIn(graph);
  const placeOf = (/** @type {string} */ id) => ({ x: (cells.get(id)?.column ?? 0) * across, y: (cells.get(id)?.row ?? 0) * down });

  const arrows = graph.edges.map(({ from, to }) => {
    const [left, top] = [placeOf(from).x + width, placeOf(from).y + height / 2];
    const [right, bottom] = [placeOf(to).x - 3, placeOf(to).y + height / 2];
    const isCleared = graph.cards.find((card) => card.id === from)?.status === "done";
    const curve = `M${left} ${top}C${left + 26} ${top} ${right - 26} ${bottom} ${right} ${bottom}`;
    return shape("path", { class: isCleared ? "edge cleared" : "edge", d: `${curve}m-5 -4l5 4l-5 4` });
  });
  const nodes = graph.cards.map((card) => {
    const node = tinted(taskLink(card), card.color);
    const blockers = card.values.blockedBy?.join(", ");
    if (blockers) node.setAttribute("aria-description", `Blocked by ${blockers}`);
    node.title = card.name;
    Object.assign(node.style, { left: `${placeOf(card.id).x}px`, top: `${placeOf(card.id).y}px`, width: `${width}px`, height: `${height}px` });
    return node;
  });
  const places = graph.cards.map((card) => placeOf(card.id));
  const size = { width: Math.max(...places.map(({ x }) => x)) + width, height: Math.max(...places.map(({ y }) => y)) + height };
  return box("graph-frame", box("graph", shape("svg", { ...size, "aria-hidden": true }, arrows), nodes));
}
