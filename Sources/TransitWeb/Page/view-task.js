// One task in full, over whichever view is open.

import { act, actionLabels, write } from "./actions.js";
import { badgesOf, taskLink } from "./card.js";
import { openDialog, whenClosed } from "./dialogs.js";
import { box, button, element, fill, iconButton, messageOf, moment, span, withCode } from "./dom.js";
import { abandonOrRestore, stepTask } from "./selection.js";
import { source } from "./sources.js";
import { cardWithID, go, schema, state } from "./state.js";
import { fieldPart, statusPart } from "./task-fields.js";
import { commentsPart, descriptionPart, namePart } from "./task-texts.js";

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function taskSection(title, items) {
  return items.length > 0 && element("section", {}, element("h3", {}, title), element("ul", { class: "lines" }, items));
}

/** @param {import("./types.js").Detail} task */
function linkSections(task) {
  const versions = task.versions.map(({ branch, text }) => {
    const take = () => write("take", { tasks: [task.id], branch });
    return element("li", {}, span("text", text), source.allows("take") && button("Copy here", take, { "data-focus": branch }));
  });
  const related = task.related.map(({ title, items }) =>
    taskSection(title, items.map(({ text, card }) => element("li", {}, card ? taskLink(card) : span("facts", text)))),
  );
  return [taskSection("Later elsewhere", versions), ...related];
}

/** @param {import("./types.js").Detail} task */
function pastSections({ commits, history }) {
  const commitLines = commits.map(({ hash, text, date }) => element("li", {}, element("code", {}, hash), span("text", text), moment(date)));
  const steps = history.map(({ text, author, date }) => element("li", {}, span("text", text), span("facts", author ?? "not committed"), moment(date)));
  return [taskSection("Commits", commitLines), taskSection("History", steps)];
}

/** @param {import("./types.js").Detail} task */
function taskButtons(task) {
  const allowed = task.actions.filter(source.allows);
  const buttons = allowed.map((name) => button(actionLabels[name], () => act(name, [task]), { class: ["approve", "accept"].includes(name) ? "button primary" : "button" }));
  const label = task.status === "abandoned" ? "Restore" : "Abandon";
  return [...buttons, source.allows("move") && button(label, () => abandonOrRestore([task]), { "data-focus": "abandon" })];
}

/**
 * A map can be long, and is mostly for programs, so it starts folded.
 * @param {{label: string, kind: string, node: HTMLElement}} part
 */
function propertyRow({ label, kind, node }) {
  if (kind !== "map") return box("property", span("label", label), node);
  return element("details", { class: "property map-property" }, element("summary", { class: "label" }, label), node);
}

/**
 * @param {string} id
 * @param {HTMLElement[]} controls What stands at the end of its top bar.
 */
function taskPage(id, controls) {
  const name = namePart(id);
  const description = descriptionPart(id);
  const comments = commentsPart(id);
  const properties = [{ label: "Status", kind: "choice", ...statusPart() }, ...schema.fields.map((field) => ({ ...field, ...fieldPart(field, id) }))];
  const [label, buttons, failure, signs, links, past] = ["number", "buttons", "failure-text", "signs", "links", "past"].map((classes) => box(classes));
  failure.setAttribute("role", "alert");
  const body = box(
    "task-body",
    box("task-head", failure, name.node, signs),
    element("aside", { "aria-label": "Fields" }, properties.map(propertyRow)),
    box("task-main", description.node, links, comments.node, past),
  );
  const node = element("article", { class: "task loading", tabindex: -1 }, element("header", {}, label, buttons, controls), box("scroller", body));

  const page = {
    id,
    node,
    description,
    comments,
    /** @type {import("./types.js").Detail | undefined} */
    task: undefined,
    async load() {
      try {
        page.task = await source.task(id);
        failure.textContent = "";
        follow(page.task);
      } catch (error) {
        failure.textContent = messageOf(error);
      }
    },
  };

  /** @param {import("./types.js").Detail} task */
  function follow(task) {
    node.classList.remove("loading");
    for (const part of [name, description, comments, ...properties]) part.follow(task);
    fill(label, task.label);
    fill(buttons, taskButtons(task));
    const states = { ...task, badges: task.badges.filter(({ tone }) => tone !== "plain" && tone !== "tag") };
    fill(signs, span("badges", badgesOf(states)), task.claim && box("facts", task.claim), task.problems.map((text) => box("notice", withCode(text))));
    fill(links, linkSections(task));
    fill(past, pastSections(task));
  }

  return page;
}

export const openTask = {
  /** @type {ReturnType<typeof taskPage> | null} */
  page: null,
  /** @type {HTMLDialogElement | null} */
  dialog: null,
};

/**
 * Opens, changes or closes the task's page, as the address says.
 * @param {HTMLElement} main Holds the page where it is all that there is to show.
 */
export function showOpenTask(main) {
  const { task: id, view } = state.place;
  if (id === (openTask.page?.id ?? "")) return;
  if (!id) {
    openTask.page = null;
    openTask.dialog?.close();
    return;
  }
  const steps = state.view?.lanes ? [iconButton("up", "Previous task", () => stepTask(-1)), iconButton("down", "Next task", () => stepTask(1))] : [];
  const page = taskPage(id, view === "task" ? [] : [...steps, iconButton("close", "Close", () => openTask.dialog?.close())]);
  if (view === "task") fill(main, page.node);
  else if (openTask.dialog) openTask.page?.node.replaceWith(page.node);
  else openTask.dialog = openTaskDialog(page.node);
  openTask.page = page;
  if (cardWithID(id)) state.selected = id;
  page.node.focus();
  page.load();
}

/** @param {HTMLElement} content */
function openTaskDialog(content) {
  const dialog = openDialog("drawer", "Task", content);
  whenClosed(dialog, () => {
    openTask.dialog = null;
    if (state.place.task) go({ task: "" });
    state.view?.reveal?.(state.selected);
  });
  return dialog;
}
