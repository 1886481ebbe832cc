// Text that has been typed and not saved. The browser keeps it, so it outlives the dialog, the tab and the server.

/**
 * @param {string} key
 * @returns {string | null}
 */
export function readDraft(key) {
  try {
    return localStorage.getItem(`transit:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} text Null removes the draft.
 */
export function writeDraft(key, text) {
  try {
    if (text === null) localStorage.removeItem(`transit:${key}`);
    else localStorage.setItem(`transit:${key}`, text);
  } catch {
    // Where storage is off or full, the text is still in its box.
  }
}

/** Ties a box to a draft, and keeps what others change from disturbing it. */
export class Draft {
  #key;
  #input;
  /** The saved text that the typing started from. */
  base;

  /**
   * @param {string} key
   * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} input
   * @param {string} saved
   */
  constructor(key, input, saved = "") {
    this.#key = key;
    this.#input = input;
    const kept = readDraft(key);
    /** @type {{base: string, text: string}} */
    const { base, text } = kept ? JSON.parse(kept) : { base: saved, text: saved };
    this.base = base;
    input.value = text;
    input.addEventListener("input", () => this.#store());
  }

  /** A box turns each line end into a line feed, which is no change of the user's. */
  get isChanged() {
    return this.#input.value !== this.base.replace(/\r\n?/g, "\n");
  }

  /**
   * Shows a newer saved text, unless the user has typed.
   * @param {string} saved
   */
  follow(saved) {
    if (!this.isChanged && saved !== this.base) this.reset(saved);
  }

  /**
   * Notes that a text has been saved. What was typed while that went on stays.
   * @param {string} sent
   * @param {string} next What the box should hold now.
   */
  settle(sent, next = sent) {
    if (this.#input.value === sent) return this.reset(next);
    this.base = next;
    return this.#store();
  }

  /** @param {string} saved */
  reset(saved = "") {
    this.base = saved;
    this.#input.value = saved;
    writeDraft(this.#key, null);
  }

  #store() {
    writeDraft(this.#key, this.isChanged ? JSON.stringify({ base: this.base, text: this.#input.value }) : null);
  }
}
