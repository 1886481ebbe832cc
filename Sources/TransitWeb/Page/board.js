// Draws the board, a list of tasks or one task. Text goes in as text; only HTML that Transit rendered goes in as HTML.

const data = JSON.parse(document.getElementById("data").textContent);
const [main, dialog, filter, banner, footer] = ["main", "dialog", "#filter", "#alert", "footer"].map((selector) =>
  document.querySelector(selector),
);
const state = { result: {}, view: { tasks: {} }, input: {}, projects: new Set(), segment: 3 };
let host;

function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const span = (name, ...children) => element("span", { class: name }, ...children);
const label = (task) => (task.displayId ? `T-${task.displayId}` : `T-• ${task.taskId.slice(0, 8)}`);
const tint = (extra) => (/^#[0-9a-f]{6}$/.test(extra?.color) ? `--project: ${extra.color}` : undefined);
const moment = (date) => new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const day = (date) => new Date(`${date}T12:00`).toLocaleDateString([], { dateStyle: "medium" });

function prose(html, text) {
  const node = element("div", { class: html === undefined ? "prose plain" : "prose" }, text);
  if (html !== undefined) node.innerHTML = html;
  return node;
}

function badges(task, extra) {
  return span(
    "badges",
    span(`badge ${task.type}`, task.type ?? "?"),
    data.handoffs[task.status] && !task.approved && span("badge handoff", data.handoffs[task.status]),
    (extra.plan ?? []).map(({ style, text }) => span(style, text)),
    extra.items > 0 && span("fact", `✓ ${extra.done}/${extra.items}`),
    task.due && span(extra.overdue ? "fact alarm" : "fact", `${extra.overdue ? "Overdue" : "Due"} ${day(task.due)}`),
    (task.tags ?? []).map((tag) => span("fact", `#${tag}`)),
    task.problems.length > 0 && span("fact alarm", "⚠ Problem"),
  );
}

function card(task, showsStatus) {
  const extra = state.view.tasks[task.taskId] ?? {};
  return element(
    "button",
    { class: `card ${task.status}`, id: task.taskId, style: tint(extra), onclick: () => attempt(() => openTask(task)) },
    span("line", span("project", task.projectName), showsStatus && span("status", task.status), span("number", label(task))),
    span("name", task.name),
    badges(task, extra),
  );
}

function detail(task, extra = {}) {
  const section = (title, items) => items.length > 0 && element("section", {}, element("h3", {}, title), items);
  const pairs = Object.entries(task.metadata ?? {}).flatMap(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]);
  const comments = (extra.comments ?? task.comments ?? []).map((comment) =>
    element(
      "div",
      { class: "comment" },
      span("line", element("b", {}, comment.author ?? "Unknown"), comment.agent && span("badge handoff", "agent"), comment.date && moment(comment.date)),
      prose(comment.html, comment.text),
    ),
  );
  const move = (status) =>
    element("button", { class: "chip", "aria-pressed": status === task.status, onclick: () => attempt(() => setStatus(task, status)) }, status);
  return element(
    "article",
    { class: "detail", style: tint(extra) },
    span("line", span("project dot", task.projectName), span("status", task.status), span("number", label(task))),
    element("h2", { id: "detail-name" }, task.name),
    badges(task, extra),
    [...task.problems, ...(task.notices ?? [])].map((problem) => element("p", { class: "alarm" }, `Line ${problem.line}: ${problem.cause} ${problem.fix}`)),
    (extra.html || task.description) && prose(extra.html, task.description),
    section("Metadata", pairs.length > 0 ? [element("dl", {}, pairs)] : []),
    section("Comments", comments),
    host && section("Move to", [element("div", { class: "chips" }, data.statuses.map(move))]),
  );
}

const isShown = (task) => state.projects.size === 0 || state.projects.has(task.projectId);

function board(columns) {
  const shown = columns.map((column) => column.tasks.filter(isShown));
  const count = (index) => span("count", String(state.projects.size > 0 ? shown[index].length : columns[index].count));
  const segments = data.segments.map((name, index) =>
    element(
      "button",
      { id: `segment-${index}`, "aria-pressed": index === state.segment, onclick: () => change(() => (state.segment = index)) },
      name, " ", count(index),
    ),
  );
  const sections = columns.map((column, index) => {
    const abandoned = shown[index].find((task) => task.status === "abandoned");
    const note = (text) => element("p", { class: "note" }, text);
    return element(
      "section",
      { class: index === state.segment ? "column current" : "column", "aria-label": column.name },
      element("h2", {}, column.name, " ", count(index)),
      shown[index].flatMap((task) => [task === abandoned && element("p", { class: "separator" }, "Abandoned"), card(task)]),
      shown[index].length === 0 && note(`No tasks in ${column.name}`),
      column.count > column.tasks.length && note(`${column.count - column.tasks.length} more are not shown`),
      index === columns.length - 1 && state.view.older > 0 && note(`${state.view.older} finished over ${data.recentHours} hours ago`),
    );
  });
  const isEmpty = columns.every((column) => column.count === 0) && !state.view.older;
  return [
    element("nav", { "aria-label": "Columns" }, segments),
    element("div", { class: "board" }, sections),
    isEmpty && element("p", { class: "note" }, "No tasks yet. Add one with ", element("code", {}, 'transit add "Its name"')),
  ];
}

function drawFilter(tasks) {
  const projects = [...new Map(tasks.filter((task) => task.projectId).map((task) => [task.projectId, task])).values()];
  projects.sort((a, b) => a.projectName.localeCompare(b.projectName));
  const toggle = (id) => change(() => state.projects.delete(id) || state.projects.add(id));
  const chips = projects.map(({ projectId, projectName, taskId }) =>
    element(
      "button",
      { class: "chip dot", id: projectId, style: tint(state.view.tasks[taskId]), "aria-pressed": state.projects.has(projectId), onclick: () => toggle(projectId) },
      projectName,
    ),
  );
  const clear = element("button", { class: "chip", onclick: () => change(() => state.projects.clear()) }, "Clear");
  filter.replaceChildren(...(projects.length > 1 ? chips : []), ...(state.projects.size > 0 ? [clear] : []));
}

// Applies a change to the state and draws again, keeping the keyboard's place.
function change(apply) {
  const focused = document.activeElement?.id;
  apply();
  const { columns, tasks, total, taskId } = state.result;
  drawFilter(columns?.flatMap((column) => column.tasks) ?? tasks ?? []);
  const parts = columns
    ? board(columns)
    : tasks
      ? [
          element("div", { class: "list" }, tasks.filter(isShown).map((task) => card(task, true))),
          element("p", { class: "note" }, total === 0 ? "No task matches." : `${tasks.length} of ${total}`),
        ]
      : [detail(state.result, state.view.tasks[taskId])];
  main.replaceChildren(...parts.filter(Boolean));
  if (focused) document.getElementById(focused)?.focus();
}

async function attempt(action) {
  banner.textContent = "";
  try {
    await action();
  } catch (error) {
    dialog.close();
    banner.textContent = error.message;
  }
}

const fetchTask = ({ taskId }) => host.callTool("get_task", { task: { taskId } });

async function openTask(task) {
  const { result, view } = host ? await fetchTask(task) : { result: task, view: state.view };
  const close = element("button", { class: "chip close", onclick: () => dialog.close() }, "Close");
  dialog.replaceChildren(close, detail(result, view.tasks[task.taskId]));
  dialog.onclose = () => document.getElementById(task.taskId)?.focus();
  if (!dialog.open) dialog.showModal();
  close.focus();
}

async function setStatus(task, status) {
  const claim = task.status ? { ifStatus: task.status } : {};
  try {
    await host.callTool("update_task_status", { task: { taskId: task.taskId }, status, ...claim });
  } finally {
    // Also after a refusal, which means that what the page shows is out of date.
    const tool = state.result.columns ? "get_board" : state.result.tasks ? "query_tasks" : undefined;
    await show(await (tool ? host.callTool(tool, state.input) : fetchTask(task)));
  }
  if (dialog.open) await openTask(task);
}

async function show({ result, view }) {
  // create_task answers with little more than an id.
  const isStub = result.taskId && !result.name;
  const shown = !isStub ? { result, view } : view.task ? { result: view.task, view } : await fetchTask(result);
  change(() => Object.assign(state, shown));
}

// Arrow keys go from card to card, and at the edge of a phone's one column to the next.
main.addEventListener("keydown", (event) => {
  const step = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] }[event.key];
  const column = event.target.closest(".column");
  if (!step || !column || event.altKey || event.metaKey) return;
  event.preventDefault();
  const columns = [...main.querySelectorAll(".column")].map((section) => [...section.querySelectorAll(".card")]);
  let index = columns.findIndex((cards) => cards.includes(event.target));
  const row = Math.max(0, columns[index].indexOf(event.target) + step[1]);
  do index += step[0];
  while (columns[index]?.length === 0);
  const target = columns[index]?.[Math.min(row, columns[index].length - 1)];
  if (target && !target.offsetParent) change(() => (state.segment = index));
  if (target) document.getElementById(target.id).focus();
});

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

if (data.snapshot) {
  footer.textContent = `A read-only snapshot from ${moment(data.snapshot.date)}`;
  show(data.snapshot);
} else {
  const follow = ({ theme }) => theme && (document.documentElement.style.colorScheme = theme);
  document.documentElement.className = "app";
  host = new Host({
    "ui/notifications/tool-input": (params) => (state.input = params.arguments ?? {}),
    "ui/notifications/tool-result": (params) => attempt(() => show(Host.unpack(params))),
    "ui/notifications/tool-cancelled": () => (banner.textContent = "The call was cancelled."),
    "ui/notifications/host-context-changed": follow,
  });
  // A sandboxed frame cannot open a link itself.
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    attempt(() => host.request("ui/open-link", { url: link.href }));
  });
  attempt(async () => follow(await host.connect(data.version)));
}
