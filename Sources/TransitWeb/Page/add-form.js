// The form for a new task. It has every field, and starts with the values that the search and the filter ask for.

import { write } from "./actions.js";
import { labelled, openForm } from "./dialogs.js";
import { box, element } from "./dom.js";
import { Draft } from "./drafts.js";
import { source } from "./sources.js";
import { cardWithID, schema, state } from "./state.js";
import { markdownEditor } from "./task-texts.js";
import { openProjectForm } from "./view-settings.js";

/**
 * @param {import("./types.js").Field} field
 * @param {import("./types.js").Board} board
 */
function newTaskControl(field, board) {
  const implied = board.implied[field.key]?.join(", ");
  // What was typed under one search must not hide what another asks for.
  const draftKey = `new:${field.key}:${implied ?? ""}`;
  if (field.kind !== "choice" && field.kind !== "project") {
    const placeholder = field.kind === "map" ? "key=value, other=value" : field.example;
    const input = element("input", { placeholder, list: `values-${field.key}`, autocomplete: "off" });
    return { field, input, draft: new Draft(draftKey, input, implied) };
  }
  const projects = board.projects.filter((project) => !project.archived).map(({ name }) => name);
  const usualProject = state.tracker?.usualProject ?? cardWithID(state.selected)?.values.project?.[0];
  const names = field.kind === "project" ? projects : [...(field.required ? [] : ["none"]), ...field.choices];
  const chosen = implied ?? (field.kind === "project" ? usualProject : field.standard);
  const input = element("select", {}, names.map((name) => element("option", { value: name, selected: name === chosen }, name)));
  return { field, input, draft: new Draft(draftKey, input, input.value) };
}

/**
 * @param {import("./types.js").Field} field
 * @param {string} text
 */
function newValue(field, text) {
  const items = text.split(",").map((item) => item.trim()).filter(Boolean);
  if (field.kind === "set" || field.kind === "links") return items;
  if (field.kind !== "map") return text;
  return Object.fromEntries(items.map((item) => item.split("=")).map(([key, ...value]) => [key, value.join("=")]));
}

export function openAddForm() {
  const { board } = state;
  if (!board || !source.allows("add")) return;
  if (board.projects.every((project) => project.archived)) {
    openProjectForm();
    return;
  }
  const name = element("input", { class: "title", "aria-label": "Name", placeholder: "What needs doing?" });
  const editor = markdownEditor("Description", "A description, in Markdown");
  const controls = schema.fields.map((field) => newTaskControl(field, board));
  const drafts = [new Draft("new:name", name), new Draft("new:description", editor.input), ...controls.map(({ draft }) => draft)];
  const suggestions = schema.fields.map(({ key }) =>
    element("datalist", { id: `values-${key}` }, (board.suggestions[key] ?? []).map((value) => element("option", { value }))),
  );
  const fields = box("field-grid", controls.map(({ field, input }) => labelled(field.label, input)));

  openForm("New task", "Add task", [name, editor.node, box("buttons", editor.toggle), fields, suggestions], async (showFailure) => {
    if (!name.value.trim()) {
      showFailure("Give the task a name.");
      name.focus();
      return false;
    }
    const given = controls.filter(({ input }) => input.value.trim());
    const values = Object.fromEntries(given.map(({ field, input }) => [field.key, newValue(field, input.value)]));
    const isSaved = await write("add", { name: name.value, description: editor.input.value, ...values }, showFailure);
    if (isSaved) for (const draft of drafts) draft.reset();
    return isSaved;
  });
}
