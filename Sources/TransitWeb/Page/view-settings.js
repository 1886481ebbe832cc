// Projects, milestones and the sync switch.

import { write } from "./actions.js";
import { labelled, openForm } from "./dialogs.js";
import { box, button, element, fill, shortDay, span, tinted } from "./dom.js";
import { Draft } from "./drafts.js";
import { ask, source } from "./sources.js";
import { schema, state } from "./state.js";

/**
 * A form that saves only what has changed.
 * @param {"project" | "milestone"} kind
 * @param {string | undefined} existing What names it to the server. Undefined adds a new one.
 * @param {{key: string, label: string, value: string, placeholder?: string}[]} parts
 */
function openSettingsForm(kind, existing, parts) {
  const controls = parts.map(({ key, label, value, placeholder }) => {
    const input = element("input", { placeholder, type: key === "color" ? "color" : "text", list: key === "color" && "colors" });
    return { key, label, input, draft: new Draft(`${kind}:${existing}:${key}`, input, value) };
  });
  const colors = element("datalist", { id: "colors" }, schema.colors.map((value) => element("option", { value })));
  const rows = controls.map(({ label, input }) => labelled(label, input));
  openForm(`${existing ? "Edit" : "New"} ${kind}`, "Save", [rows, colors], async (showFailure) => {
    const given = controls.filter(({ key, input, draft }) => (existing ? draft.isChanged : input.value || key === "name"));
    const isSaved = await write(kind, { existing, ...Object.fromEntries(given.map(({ key, input }) => [key, input.value])) }, showFailure);
    if (isSaved) for (const { draft } of controls) draft.reset();
    return isSaved;
  });
}

/** @param {import("./types.js").Project} [project] */
export function openProjectForm(project) {
  const unused = schema.colors.find((color) => !state.board?.projects.some(({ hex }) => hex === color));
  openSettingsForm("project", project?.projectId, [
    { key: "name", label: "Name", value: project?.name ?? "" },
    { key: "description", label: "Description", value: project?.description ?? "", placeholder: "What it is" },
    { key: "color", label: "Colour", value: project?.hex ?? unused ?? schema.colors[0] },
    { key: "gitRepo", label: "Git URL", value: project?.gitRepo ?? "", placeholder: "Optional" },
  ]);
}

/** @param {import("./types.js").Milestone} [milestone] */
function openMilestoneForm(milestone) {
  openSettingsForm("milestone", milestone?.name, [
    { key: "name", label: "Name", value: milestone?.name ?? "" },
    { key: "due", label: "Due", value: milestone?.due ?? "", placeholder: "2027-01-15, friday or 2w" },
    { key: "description", label: "Description", value: milestone?.description ?? "", placeholder: "Optional" },
  ]);
}

/**
 * @param {HTMLElement} sign
 * @param {string} name
 * @param {(string | false | null)[]} facts
 * @param {Record<string, () => unknown>} actions
 */
function settingsRow(sign, name, facts, actions) {
  const buttons = Object.entries(actions).map(([label, action]) =>
    button(label, action, { "aria-label": `${label} ${name}`, "data-focus": label + name }),
  );
  const text = box("what", span("name", name), span("facts", facts.filter(Boolean).join(" · ")));
  return element("li", { class: "settings-row" }, sign, text, source.allows("project") && box("buttons", buttons));
}

/** @param {import("./types.js").Project} project */
function projectRow(project) {
  const { projectId, name, archived } = project;
  const facts = [archived ? "archived" : `${project.activeTaskCount} open`, project.description];
  return settingsRow(tinted(span("swatch", [...name.trim()][0]?.toUpperCase()), project.hex), name, facts, {
    Edit: () => openProjectForm(project),
    [archived ? "Unarchive" : "Archive"]: () => write("project", { existing: projectId, closed: !archived }),
  });
}

/** @param {import("./types.js").Milestone} milestone */
function milestoneRow(milestone) {
  const { name, due, open, status } = milestone;
  const isClosed = status === "closed";
  return settingsRow(span("swatch plain", "◆"), name, [isClosed ? status : `${open} open`, due && `due ${shortDay(due)}`], {
    Edit: () => openMilestoneForm(milestone),
    [isClosed ? "Reopen" : "Close"]: () => write("milestone", { existing: name, closed: !isClosed }),
  });
}

/**
 * @param {string} noun
 * @param {HTMLElement[]} rows
 * @param {() => void} add
 */
function settingsSection(noun, rows, add) {
  const title = `${noun[0].toUpperCase()}${noun.slice(1)}s`;
  return element(
    "section",
    { class: "panel", "aria-label": title },
    element("h2", {}, title, source.allows(noun) && button(`Add ${noun}`, add)),
    rows.length > 0 ? element("ul", {}, rows) : box("empty", `No ${noun}s yet.`),
  );
}

/** @param {import("./types.js").Tracker} tracker */
function syncSection({ isOn, obstacle }) {
  const toggle = () => write("set-sync", { on: !isOn });
  const attributes = { type: "checkbox", role: "switch", "data-focus": "sync", checked: isOn, disabled: !source.allows("set-sync") };
  const explanation = "While it is off, nothing is fetched or pushed, and no number is taken from the remote.";
  const text = box("what", span("name", "Sync with the remote"), span("facts", explanation));
  return element(
    "section",
    { class: "panel", "aria-label": "Sync" },
    element("h2", {}, "Sync"),
    element("label", { class: "settings-row" }, text, element("input", { ...attributes, onchange: toggle })),
    obstacle && box("notice", obstacle),
  );
}

/** @returns {import("./types.js").View} */
export function settingsView() {
  const content = box("page");
  /** @type {import("./types.js").Milestone[]} */
  let milestones = [];
  return {
    node: box("scroller", content),
    draw() {
      fill(
        content,
        settingsSection("project", state.board?.projects.map(projectRow) ?? [], () => openProjectForm()),
        settingsSection("milestone", milestones.map(milestoneRow), () => openMilestoneForm()),
        state.tracker && syncSection(state.tracker),
        box("empty", `Transit ${schema.version}`),
      );
    },
    async load() {
      /** @type {import("./types.js").Plan} */
      const plan = await ask("views/plan");
      milestones = plan.milestones;
    },
  };
}
