// A task's name, description and comments, with the boxes to write them in.

import { write } from "./actions.js";
import { box, button, element, fill, messageOf, moment, prose, span, withCode } from "./dom.js";
import { Draft } from "./drafts.js";
import { ask, source } from "./sources.js";
import { saveInPlace } from "./task-fields.js";

/** @typedef {import("./task-fields.js").Part} TextPart */

/**
 * @param {string} id
 * @returns {TextPart}
 */
export function namePart(id) {
  if (!source.allows("edit")) {
    const heading = element("h2", { class: "title" });
    return { node: heading, follow: (task) => fill(heading, task.name) };
  }
  const input = element("textarea", { class: "title", rows: 1, "aria-label": "Name" });
  const draft = new Draft(`${id}:name`, input);
  input.addEventListener("blur", () => input.value.trim() || draft.reset(draft.base));
  saveInPlace(input, draft, (name) => write("edit", { tasks: [id], name: name.replace(/\s*\n\s*/g, " ") }));
  return { node: input, follow: (task) => draft.follow(task.name) };
}

/**
 * A box for Markdown, which can show how its text will look.
 * @param {string} label
 * @param {string} placeholder
 */
export function markdownEditor(label, placeholder) {
  const input = element("textarea", { "aria-label": label, placeholder, rows: 3 });
  const preview = element("div", { class: "preview", hidden: true });
  const toggle = button("Preview", () => showPreview(input.hidden === false), { class: "button quiet", "aria-pressed": false });

  /** @param {boolean} isShown */
  async function showPreview(isShown) {
    toggle.setAttribute("aria-pressed", String(isShown));
    input.hidden = isShown;
    preview.hidden = !isShown;
    if (!isShown) return;
    try {
      /** @type {{html: string}} */
      const { html } = await ask("views/preview", { text: input.value });
      fill(preview, html ? prose(html) : span("unset", "Nothing to show."));
    } catch (error) {
      fill(preview, span("failure-text", messageOf(error)));
    }
  }

  return { input, toggle, showPreview, node: box("editor", input, preview) };
}

/**
 * An editor with its buttons. If saving fails it stays as it is, and says why.
 * @param {ReturnType<typeof markdownEditor>} editor
 * @param {string} verb
 * @param {(showFailure: (text: string) => void) => Promise<void>} save
 * @param {HTMLElement[]} otherButtons
 */
function editorWithButtons(editor, verb, save, otherButtons = []) {
  const failure = element("p", { class: "failure-text", role: "alert" });
  const submit = button(verb, send, { class: "button primary" });
  let isSending = false;

  async function send() {
    if (isSending) return;
    isSending = true;
    failure.textContent = "";
    await save((text) => fill(failure, withCode(text)));
    isSending = false;
    editor.showPreview(false);
  }

  editor.input.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && send());
  return box("composer", editor.node, failure, box("buttons", submit, otherButtons, editor.toggle));
}

/**
 * The description as it reads, with boxes that can be ticked.
 * @param {import("./types.js").Detail} task
 */
function tickableProse(task) {
  const node = prose(task.html);
  node.querySelectorAll("input").forEach((check, position) => {
    const { text } = task.checklist[position] ?? { text: "" };
    check.disabled = !source.allows("tick");
    check.setAttribute("aria-label", text);
    check.setAttribute("data-focus", `item ${position}`);
    check.addEventListener("change", async () => {
      const on = check.checked;
      if (!(await write("tick", { tasks: [task.id], position, text, on }))) check.checked = !on;
    });
  });
  return node;
}

/**
 * @param {string} id
 * @returns {TextPart & {edit: () => void}}
 */
export function descriptionPart(id) {
  const editor = markdownEditor("Description", "In Markdown. A line such as - [ ] Test it is a checklist item.");
  const draft = new Draft(`${id}:description`, editor.input);
  const reading = box("reading");
  const editButton = button("Edit description", edit, { class: "button quiet" });
  const writing = editorWithButtons(editor, "Save", save, [button("Discard", discard)]);
  /** @type {import("./types.js").Detail | undefined} */
  let latest;

  /** @param {boolean} isWriting */
  function show(isWriting) {
    writing.hidden = !isWriting;
    reading.hidden = isWriting;
    editButton.hidden = isWriting || !source.allows("edit");
  }

  function edit() {
    if (!source.allows("edit")) return;
    show(true);
    editor.input.focus();
  }

  function discard() {
    draft.reset(latest?.description);
    show(false);
    editButton.focus();
  }

  /** @param {(text: string) => void} showFailure */
  async function save(showFailure) {
    const description = editor.input.value;
    // With the text that it started from, Transit can merge it with what others have written since.
    if (draft.isChanged && !(await write("edit", { tasks: [id], description, descriptionBase: draft.base }, showFailure))) return;
    draft.settle(description);
    show(draft.isChanged);
    editButton.focus();
  }

  show(source.allows("edit") && draft.isChanged);
  return {
    node: element("section", { class: "description", "aria-label": "Description" }, reading, editButton, writing),
    edit,
    follow(task) {
      if (task.html !== latest?.html) fill(reading, task.html ? tickableProse(task) : span("unset", "No description."));
      latest = task;
      if (writing.hidden) draft.follow(task.description);
    },
  };
}

/**
 * @param {string} id
 * @returns {TextPart & {edit: () => void}}
 */
export function commentsPart(id) {
  const list = element("ol", { class: "comments" });
  const editor = markdownEditor("Comment", "Leave a comment…");
  const draft = new Draft(`${id}:comment`, editor.input);
  const composer = editorWithButtons(editor, "Comment", async (showFailure) => {
    const text = editor.input.value;
    if (await write("comment", { tasks: [id], text }, showFailure)) draft.settle(text, "");
  });
  const node = element("section", {}, element("h3", {}, "Comments"), list, source.allows("comment") && composer);
  let drawn = "";
  return {
    node,
    edit: () => editor.input.focus(),
    follow({ comments }) {
      node.hidden = comments.length === 0 && !source.allows("comment");
      if (drawn === JSON.stringify(comments)) return;
      drawn = JSON.stringify(comments);
      const items = comments.map(({ author, agent, date, html }) => {
        const heading = box("facts", element("b", {}, author ?? "Unknown"), agent && span("badge handoff", "agent"), moment(date));
        return element("li", {}, heading, prose(html));
      });
      fill(list, items);
    },
  };
}
