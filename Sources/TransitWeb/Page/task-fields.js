// The controls that change a task's fields in place. Each saves its own field, and no other.

import { write } from "./actions.js";
import { statusIcon } from "./card.js";
import { box, element, fill, iconButton, span, tinted } from "./dom.js";
import { Draft } from "./drafts.js";
import { pickStatus, pickValue } from "./picker.js";
import { source } from "./sources.js";
import { valueOf } from "./state.js";

/**
 * A part of a task's page. It is made once, and then follows the task without disturbing what is being typed.
 * @typedef {{node: HTMLElement, follow: (task: import("./types.js").Detail) => void}} Part
 */

/**
 * Saves a box when the user leaves it or presses Enter. Escape takes the typing back.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Draft} draft
 * @param {(text: string) => Promise<boolean>} save
 * @param {boolean} isEmptiedAfter
 */
export function saveInPlace(input, draft, save, isEmptiedAfter = false) {
  /** @type {string | null} */
  let sending = null;
  async function send() {
    const text = input.value;
    if (!draft.isChanged || text === sending) return;
    sending = text;
    if (await save(text)) draft.settle(text, isEmptiedAfter ? "" : text);
    sending = null;
  }
  // Going to another window is no sign that the typing is finished.
  input.addEventListener("blur", () => document.hasFocus() && !isEmptiedAfter && send());
  /** @type {HTMLElement} */ (input).addEventListener("keydown", (event) => {
    if (event.isComposing || !(event.key === "Enter" || (event.key === "Escape" && draft.isChanged))) return;
    event.preventDefault();
    if (event.key === "Enter") send();
    else draft.reset(draft.base);
  });
}

/**
 * @param {string} label
 * @param {boolean} isEditable
 * @param {(task: import("./types.js").Detail) => import("./dom.js").Child} draw
 * @param {(task: import("./types.js").Detail) => void} pick
 * @returns {Part}
 */
function pickedPart(label, isEditable, draw, pick) {
  const node = element("button", { type: "button", class: "value", disabled: !isEditable });
  return {
    node,
    follow(task) {
      fill(node, draw(task) || span("unset", "None"));
      node.setAttribute("aria-label", `${label}: ${node.textContent}`);
      node.onclick = () => pick(task);
    },
  };
}

export function statusPart() {
  const draw = (/** @type {import("./types.js").Detail} */ task) => [statusIcon(task.status), task.status ?? "?"];
  return pickedPart("Status", source.allows("move"), draw, (task) => pickStatus([task]));
}

/**
 * @param {import("./types.js").Field} field
 * @param {string} id
 * @returns {Part}
 */
function typedPart(field, id) {
  const input = element("input", { class: "value", "aria-label": field.label, placeholder: "None", readonly: !source.allows("edit") });
  // An example that was always there would be taken for the value.
  input.addEventListener("focus", () => input.readOnly || (input.placeholder = field.example));
  input.addEventListener("blur", () => (input.placeholder = "None"));
  const draft = new Draft(`${id}:${field.key}`, input);
  saveInPlace(input, draft, (text) => write("edit", { tasks: [id], [field.key]: text.trim() }));
  return { node: input, follow: (task) => draft.follow(valueOf(task, field.key)) };
}

/**
 * @param {import("./types.js").Field} field
 * @returns {Part}
 */
function itemsPart(field) {
  const node = box("items");
  return {
    node,
    follow(task) {
      const isEditable = source.allows("edit");
      const items = (task.values[field.key] ?? []).map((item) => {
        const remove = () => write("edit", { tasks: [task.id], [field.removeKey]: [item] });
        return span("item", item, isEditable && iconButton("close", `Remove ${item}`, remove));
      });
      const add = isEditable && iconButton("add", `Add to ${field.label}`, () => pickValue(field, [task]));
      fill(node, items, add, !isEditable && items.length === 0 && span("unset", "None"));
    },
  };
}

/**
 * @param {import("./types.js").Field} field
 * @param {string} id
 * @returns {Part}
 */
function mapPart(field, id) {
  const isEditable = source.allows("edit");
  const save = (/** @type {string} */ key, /** @type {string | null} */ value) => write("edit", { tasks: [id], [field.key]: { [key]: value } });
  /** @type {Map<string, {node: HTMLElement, draft: Draft}>} */
  const rows = new Map();
  const list = box("entries");
  const adding = element("input", { class: "value", "aria-label": `Add to ${field.label}`, placeholder: "key=value" });
  /** @param {string} text */
  function addEntry(text) {
    const [key, ...value] = text.split("=");
    return save(key, value.join("="));
  }
  saveInPlace(adding, new Draft(`${id}:${field.key}`, adding), addEntry, true);

  /** @param {string} key */
  function addRow(key) {
    const input = element("input", { class: "value", "aria-label": key, readonly: !isEditable });
    const draft = new Draft(`${id}:${field.key}:${key}`, input);
    saveInPlace(input, draft, (text) => save(key, text));
    const node = box("entry", span("key", key), input, isEditable && iconButton("close", `Remove ${key}`, () => save(key, null)));
    list.append(node);
    rows.set(key, { node, draft });
    return draft;
  }

  return {
    node: box("map", list, isEditable && adding),
    follow(task) {
      const entries = new Map(Object.entries(task.maps[field.key] ?? {}));
      // A box for one line drops the line ends of its text.
      for (const [key, value] of entries) (rows.get(key)?.draft ?? addRow(key)).follow(value.replace(/[\r\n]+/g, " "));
      for (const [key, { node, draft }] of rows) {
        if (entries.has(key) || draft.isChanged) continue;
        node.remove();
        rows.delete(key);
      }
    },
  };
}

/**
 * @param {import("./types.js").Field} field
 * @param {string} id
 */
export function fieldPart(field, id) {
  if (field.kind === "map") return mapPart(field, id);
  if (field.kind === "day") return typedPart(field, id);
  if (field.kind === "set" || field.kind === "links") return itemsPart(field);
  /** @param {import("./types.js").Detail} task */
  const draw = (task) => (field.kind === "project" ? tinted(span("dot", valueOf(task, field.key)), task.color) : valueOf(task, field.key));
  return pickedPart(field.label, source.allows("edit"), draw, (task) => pickValue(field, [task]));
}
