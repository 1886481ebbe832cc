// Making elements. Text goes in as text. Only HTML that Transit has rendered goes in as HTML, through `prose`.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} node
 * @param {Attributes} attributes A function is a listener. `false`, null and undefined leave an attribute out.
 * @param {Child[]} children
 */
function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (typeof value === "boolean" && name.startsWith("aria-")) node.setAttribute(name, String(value));
    else if (value === true) node.setAttribute(name, "");
    else if (value || value === 0) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what a node holds. The focus goes to the new element that has the same `data-focus` as the old one.
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  const active = document.activeElement;
  const place = active && node.contains(active) ? active.getAttribute("data-focus") : null;
  node.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  const successor = place && node.querySelector(`[data-focus="${CSS.escape(place)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * @param {string} classes
 * @param {Child[]} children
 */
export const span = (classes, ...children) => element("span", { class: classes }, ...children);

/**
 * @param {string} classes
 * @param {Child[]} children
 */
export const box = (classes, ...children) => element("div", { class: classes }, ...children);

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  return element("button", { type: "button", class: "button", "data-focus": label, onclick: action, ...attributes }, label);
}

/**
 * Gives a node a project's colour. A style attribute would be refused by the content security policy.
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} node
 * @param {string | null} color
 */
export function tinted(node, color) {
  if (color) node.style.setProperty("--project", color);
  return node;
}

/**
 * A message, with the commands that it has in backticks as code.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));

/** @param {string} html */
export function prose(html) {
  const node = box("prose");
  node.innerHTML = html;
  return node;
}

const iconPaths = {
  logo: "M3 3v10M8 3v6M13 3v8",
  board: "M2.500 3h3v10h-3zM6.800 3h2.500v6H6.800zM10.500 3h3v8h-3z",
  list: "M5.500 4h8M5.500 8h8M5.500 12h8M2.500 4h.100M2.500 8h.100M2.500 12h.100",
  inbox: "M2 9l2-6h8l2 6v4H2zM2 9h3.500l1 1.500h3l1-1.500H14",
  plan: "M2.500 2.500v11h11M5 10.500l2.500-3 2 1.500 3.500-4.500",
  settings: "M2 4.500h6M11 4.500h3M2 11.500h3M8 11.500h6M9.500 3v3M6.500 10v3",
  search: "M7 2.500a4.500 4.500 0 100 9 4.500 4.500 0 000-9zM10.300 10.300L13.500 13.500",
  undo: "M5.500 3.500l-3 3 3 3M2.500 6.500H10a3.300 3.300 0 010 6.500H7",
  sync: "M13 7a5 5 0 00-9-2L3 6.300M3 3v3.300h3.300M3 9a5 5 0 009 2l1-1.300M13 13V9.700H9.700",
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  filter: "M2.500 4h11M4.500 8h7M6.500 12h3",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
};

/** @typedef {keyof iconPaths} IconName */

/** @param {IconName} name */
export function icon(name) {
  return shape("svg", { class: `icon ${name}-icon`, viewBox: "0 0 16 16", "aria-hidden": true }, shape("path", { d: iconPaths[name] }));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const attributes = { type: "button", class: "button quiet square", "aria-label": label, title: label, "data-focus": label };
  return element("button", { ...attributes, onclick: action }, icon(name));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} day As in 2027-01-15. */
export function shortDay(day) {
  const date = new Date(`${day}T12:00`);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { year, month: "short", day: "numeric" });
}

/** @param {string | null} date */
export function moment(date) {
  if (!date) return null;
  const time = new Date(date);
  const minutes = Math.floor((Date.now() - time.getTime()) / 60_000);
  let text = time.toLocaleDateString([], { dateStyle: "medium" });
  if (minutes >= 0 && minutes < 7 * 24 * 60) text = `${Math.floor(minutes / (24 * 60))}d ago`;
  if (minutes >= 0 && minutes < 24 * 60) text = `${Math.floor(minutes / 60)}h ago`;
  if (minutes >= 0 && minutes < 60) text = minutes === 0 ? "just now" : `${minutes}m ago`;
  return element("time", { datetime: date, title: time.toLocaleString() }, text);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
