// A scrolling list that holds elements only for the cards in sight, so that thousands cost no more than a screenful.

import { element } from "./dom.js";

export class VirtualList {
  /** @type {import("./types.js").Card[]} */
  #cards = [];
  /** @type {Map<string, number>} The height of each card that has been drawn, by its id. */
  #heights = new Map();
  /** @type {Map<string, {node: HTMLElement, signature: string}>} */
  #drawn = new Map();
  #options;
  #content;
  /** The element that scrolls. */
  node;

  /**
   * @param {object} options
   * @param {string} options.role
   * @param {() => number} options.usualHeight
   * @param {(card: import("./types.js").Card, index: number) => HTMLElement} options.draw
   * @param {(card: import("./types.js").Card, index: number) => string} options.signature Changes when a card must be drawn again.
   * @param {(node: HTMLElement, card: import("./types.js").Card, index: number) => void} options.refresh Is called at every drawing.
   */
  constructor(options) {
    this.#options = options;
    this.#content = element("div", { role: options.role });
    this.node = element("div", { class: "scroller", tabindex: -1, onscroll: () => this.#draw() }, this.#content);
    new ResizeObserver(() => this.#draw()).observe(this.node);
  }

  /** @param {import("./types.js").Card[]} cards */
  show(cards) {
    this.#cards = cards;
    this.#draw();
  }

  forgetHeights() {
    this.#heights.clear();
  }

  /**
   * Scrolls to a card, and returns its element.
   * @param {string} id
   */
  reveal(id) {
    const index = this.#cards.findIndex((card) => card.id === id);
    if (index < 0) return undefined;
    if (!this.#drawn.has(id)) {
      this.node.scrollTop = this.#heightOf(0, index) - this.node.clientHeight / 2;
      this.#draw();
    }
    const node = this.#drawn.get(id)?.node;
    node?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return node;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #heightOf(start, end) {
    const usual = this.#options.usualHeight();
    let height = 0;
    for (let index = start; index < end; index += 1) height += this.#heights.get(this.#cards[index].id) ?? usual;
    return height;
  }

  /** The cards in sight, and some on each side. */
  #rangeToDraw() {
    const margin = 400;
    const { scrollTop, clientHeight } = this.node;
    const total = this.#heightOf(0, this.#cards.length);
    // The list may have shrunk below the place that it was scrolled to.
    const top = Math.min(scrollTop, Math.max(0, total - clientHeight));
    let start = 0;
    let end = 0;
    for (let y = 0; end < this.#cards.length && y < top + clientHeight + margin; end += 1) {
      y += this.#heightOf(end, end + 1);
      if (y < top - margin) start = end + 1;
    }
    return { start, end };
  }

  #draw() {
    const { start, end } = this.#rangeToDraw();
    const wanted = this.#cards.slice(start, end);
    const signatures = new Map(wanted.map((card, offset) => [card.id, this.#options.signature(card, start + offset)]));
    for (const [id, { node, signature }] of this.#drawn) {
      if (signatures.get(id) === signature) continue;
      node.remove();
      this.#drawn.delete(id);
    }

    // An element that is in its place is left alone, because moving it would take its focus.
    let next = this.#content.firstElementChild;
    wanted.forEach((card, offset) => {
      const node = this.#drawn.get(card.id)?.node ?? this.#options.draw(card, start + offset);
      this.#drawn.set(card.id, { node, signature: signatures.get(card.id) ?? "" });
      this.#options.refresh(node, card, start + offset);
      if (node === next) next = node.nextElementSibling;
      else this.#content.insertBefore(node, next);
    });

    this.#content.style.paddingTop = `${this.#heightOf(0, start)}px`;
    this.#content.style.paddingBottom = `${this.#heightOf(end, this.#cards.length)}px`;
    for (const [id, { node }] of this.#drawn) {
      // A column that a narrow screen hides has no heights.
      if (node.offsetHeight > 0) this.#heights.set(id, node.getBoundingClientRect().height);
    }
  }
}
