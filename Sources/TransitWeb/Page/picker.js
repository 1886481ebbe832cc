// A short list that narrows as the user types, to set one thing on some tasks.

import { idsOf, titleOf, write } from "./actions.js";
import { statusIcon } from "./card.js";
import { openDialog, toast } from "./dialogs.js";
import { box, element, fill, messageOf, span } from "./dom.js";
import { settle } from "./selection.js";
import { source } from "./sources.js";
import { schema, state } from "./state.js";

/**
 * @typedef {object} PickerOption
 * @property {string} text
 * @property {() => unknown} choose
 * @property {string[]} [spellings] What typing is compared with, besides the text.
 * @property {boolean} [isSet]
 * @property {Node} [sign]
 * @property {string} [note]
 */

/**
 * What is the text comes first, then what starts with it, then a new value, and then what only has it somewhere.
 * @param {PickerOption[]} options
 * @param {string} typed
 * @param {((text: string) => PickerOption | null) | undefined} makeNew
 */
function matching(options, typed, makeNew) {
  const wanted = typed.toLowerCase();
  if (!wanted) return options;
  /** @type {PickerOption[][]} */
  const [exact, starting, others] = [[], [], []];
  for (const option of options) {
    const spellings = [option.text, ...(option.spellings ?? [])].map((text) => text.toLowerCase());
    if (spellings.includes(wanted)) exact.push(option);
    else if (spellings.some((text) => text.startsWith(wanted))) starting.push(option);
    else if (spellings.some((text) => text.includes(wanted))) others.push(option);
  }
  const made = exact.length === 0 && makeNew?.(typed);
  return [...exact, ...starting, ...(made ? [made] : []), ...others];
}

/**
 * @param {string} title
 * @param {string} subject
 * @param {PickerOption[]} options
 * @param {(text: string) => PickerOption | null} [makeNew]
 * @returns {(options: PickerOption[]) => void} Puts other options in their place.
 */
export function openPicker(title, subject, options, makeNew) {
  const mostShown = 60;
  const list = element("div", { id: "options", class: "options", role: "listbox", "aria-label": title });
  const roles = { role: "combobox", "aria-label": title, "aria-expanded": true, "aria-controls": "options" };
  const input = element("input", { ...roles, placeholder: `${title}…`, autocomplete: "off" });
  const dialog = openDialog("picker", title, subject && box("subject", subject), input, list);
  let shown = options;
  let cursor = 0;

  /** @param {PickerOption | undefined} option */
  function choose(option) {
    if (!option) return;
    dialog.close();
    option.choose();
  }

  function draw() {
    const rows = shown.map((option, index) => {
      const attributes = { id: `option-${index}`, class: "option", role: "option", "aria-selected": index === cursor };
      const note = span("note", option.isSet ? "✓" : option.note);
      return element("div", { ...attributes, onclick: () => choose(option) }, option.sign, span("text", option.text), note);
    });
    fill(list, rows, rows.length === 0 && box("empty", makeNew && !input.value ? "Type a new one." : "Nothing matches."));
    input.setAttribute("aria-activedescendant", `option-${cursor}`);
    rows[cursor]?.scrollIntoView({ block: "nearest" });
  }

  function narrow() {
    shown = matching(options, input.value.trim().replace(/^[#@]/, ""), makeNew).slice(0, mostShown);
    cursor = 0;
    draw();
  }

  input.addEventListener("input", narrow);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return choose(shown[cursor]);
    cursor = Math.max(0, Math.min(cursor + (event.key === "ArrowDown" ? 1 : -1), shown.length - 1));
    return draw();
  });
  narrow();
  return (others) => {
    options = others;
    narrow();
  };
}

/** @param {import("./types.js").Card[]} cards */
export function pickStatus(cards) {
  const options = schema.statuses.map((status) => ({
    text: status,
    sign: statusIcon(status),
    isSet: cards.every((card) => card.status === status),
    choose: () => settle(cards, "move", { status }),
  }));
  openPicker("Status", titleOf(cards), options);
}

/**
 * Choosing an item that every card has takes it out.
 * @param {import("./types.js").Field} field
 * @param {import("./types.js").Card[]} cards
 */
export function pickValue(field, cards) {
  const isCollection = field.kind === "set" || field.kind === "links";

  /** @param {string} value */
  function option(value) {
    const isSet = cards.every((card) => card.values[field.key]?.includes(value));
    const change = isCollection ? { [isSet ? field.removeKey : field.addKey]: [value] } : { [field.key]: value };
    return { text: value, isSet, choose: () => write("edit", { tasks: idsOf(cards), ...change }) };
  }

  /** @param {import("./types.js").Card[]} all */
  function taskOptions(all) {
    const others = all.filter((other) => !idsOf(cards).includes(other.id));
    const options = others.map((other) => ({
      ...option(other.label),
      text: `${other.label} ${other.name}`,
      spellings: [other.label, String(other.number), other.name],
      sign: statusIcon(other.status),
    }));
    return [...options.sort((left, right) => Number(right.isSet) - Number(left.isSet)), ...clearing];
  }

  const clearing = isCollection || field.required ? [] : [option("none")];
  if (field.kind === "link" || field.kind === "links") {
    // A task that has left the board can still be named by its number.
    const byNumber = (/** @type {string} */ text) => (/^(T-?)?\d+$/i.test(text) ? option(text) : null);
    const update = openPicker(field.label, titleOf(cards), taskOptions(state.board?.cards ?? []), byNumber);
    if (!state.place.query && state.place.projects.length === 0) return;
    const everything = source.board({ where: "", projects: [], byPriority: false, older: false });
    everything.then((board) => update(taskOptions(board.cards))).catch((error) => toast(messageOf(error), "failure"));
    return;
  }
  const projects = state.board?.projects.filter((project) => !project.archived).map(({ name }) => name);
  const values = (field.kind === "project" ? projects : state.board?.suggestions[field.key]) ?? [];
  const takesNew = field.kind !== "choice" && field.kind !== "project";
  const makeNew = (/** @type {string} */ text) => ({ ...option(text), note: "new" });
  openPicker(field.label, titleOf(cards), [...values.map(option), ...clearing], takesNew ? makeNew : undefined);
}
