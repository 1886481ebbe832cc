// Dialogs, and the short messages that tell what came of a write.

import { box, button, element, fill, iconButton, span, withCode } from "./dom.js";
import { state } from "./state.js";

const toasts = element("div", { class: "toasts", popover: "manual" });

/**
 * A confirmation goes by itself. A warning waits to be read, and a failure until that or the next success.
 * @param {string} text
 * @param {"confirmation" | "warning" | "failure"} kind
 */
export function toast(text, kind = "confirmation") {
  for (const earlier of [...toasts.children]) {
    const isOvercome = kind === "confirmation" && earlier.matches(".failure");
    if (earlier.textContent === text.replaceAll("`", "") || earlier.matches(".confirmation") || isOvercome) earlier.remove();
  }
  const node = element("div", { class: `toast ${kind}`, role: kind === "confirmation" ? "status" : "alert" }, span("text", withCode(text)));
  if (kind === "confirmation") setTimeout(() => node.remove(), 4000);
  else node.append(iconButton("close", "Dismiss", () => node.remove()));
  if (toasts.children.length >= 3) toasts.firstElementChild?.remove();
  toasts.append(node);
  placeToasts();
}

/** All that is outside an open dialog is inert, so the messages go inside the topmost one. */
export function placeToasts() {
  const open = [...document.querySelectorAll("dialog[open]")];
  (open.at(-1) ?? document.body).append(toasts);
  /** @type {HTMLElement & {showPopover?: () => void}} */ (toasts).showPopover?.();
}

/** Returns whether there was a message to dismiss. */
export function dismissToasts() {
  const hadAny = toasts.querySelector(".warning, .failure") !== null;
  toasts.replaceChildren();
  return hadAny;
}

/**
 * Runs an action once, however early or often the dialog's closing is reported.
 * @param {HTMLDialogElement} dialog
 * @param {() => void} action
 */
export function whenClosed(dialog, action) {
  dialog.addEventListener("close", action, { once: true });
}

/** A browser may report a closed dialog a frame late. A key that comes first must not find it still there. */
export function finishClosingDialogs() {
  for (const dialog of document.querySelectorAll("dialog:not([open])")) dialog.dispatchEvent(new Event("close"));
}

/**
 * Shows a modal dialog, which is removed when it closes.
 * @param {string} classes
 * @param {string} label
 * @param {import("./dom.js").Child[]} children
 */
export function openDialog(classes, label, ...children) {
  const dialog = element("dialog", { class: classes, "aria-label": label }, ...children);
  whenClosed(dialog, () => {
    dialog.remove();
    placeToasts();
    // The card that opened it may have been drawn anew meanwhile.
    if (document.activeElement === document.body) state.view?.reveal?.(state.selected);
  });
  // A press that starts inside and ends outside, as when text is selected, must not close it.
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  placeToasts();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers The first is the likeliest.
 * @returns {Promise<string>} The answer, or nothing if the user gave none.
 */
export function askUser(title, text, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map((answer, index) =>
      button(answer, () => dialog.close(answer), { class: index === 0 ? "button primary" : "button" }),
    );
    const cancel = button("Cancel", () => dialog.close());
    const content = box("form", element("h2", {}, title), element("p", {}, text), box("buttons", buttons, cancel));
    const dialog = openDialog("small", title, content);
    whenClosed(dialog, () => resolve(dialog.returnValue));
  });
}

/**
 * Shows a form, which stays open with all its text until `save` has succeeded.
 * @param {string} title
 * @param {string} verb The label of its button.
 * @param {import("./dom.js").Child[]} controls
 * @param {(showFailure: (text: string) => void) => Promise<boolean>} save
 */
export function openForm(title, verb, controls, save) {
  const failure = element("p", { class: "failure-text", role: "alert" });
  const submit = button(verb, send, { class: "button primary" });
  const buttons = box("buttons", submit, button("Cancel", () => dialog.close()));
  const dialog = openDialog("sheet", title, box("form", element("h2", {}, title), ...controls, failure, buttons));

  async function send() {
    if (submit.disabled) return;
    submit.disabled = true;
    const isSaved = await save((text) => fill(failure, withCode(text)));
    submit.disabled = false;
    if (isSaved) dialog.close();
  }

  dialog.addEventListener("keydown", (event) => {
    const isInLine = event.target instanceof HTMLInputElement;
    if (event.key !== "Enter" || event.isComposing || !(isInLine || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    send();
  });
  return dialog;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => element("label", { class: "labelled" }, span("label", label), control);
