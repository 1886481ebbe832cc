// Dragging a card to another column, by mouse, pen or finger.

/** How far a mouse moves before a press is a drag. */
const dragDistance = 5;
/** How long a finger rests before it drags. Until then it scrolls. */
const holdMilliseconds = 220;

let isDragActive = false;

/** The board is not drawn again during a drag, since a finger loses a card whose element is replaced. */
export const isDragging = () => isDragActive;

/**
 * @param {HTMLElement} area Holds the cards, and the elements with a `data-column` that they can be dropped on.
 * @param {(id: string, column: number | null) => void} drop Is given null if the card was put down anywhere else.
 */
export function enableDragging(area, drop) {
  // A browser asks at the start of a touch whether anyone may stop it from scrolling.
  area.addEventListener("touchmove", (event) => isDragActive && event.preventDefault(), { passive: false });
  area.addEventListener("contextmenu", (event) => isDragActive && event.preventDefault());
  area.addEventListener("pointerdown", (event) => {
    const card = event.target instanceof Element && event.target.closest(".card");
    if (card instanceof HTMLElement && event.button === 0 && event.isPrimary) followPress(card, event, drop);
  });
}

/**
 * @param {HTMLElement} card
 * @param {PointerEvent} press
 * @param {(id: string, column: number | null) => void} drop
 */
function followPress(card, press, drop) {
  const isTouch = press.pointerType === "touch";
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const hold = isTouch ? setTimeout(lift, holdMilliseconds) : undefined;
  /** @type {HTMLElement | undefined} */
  let ghost;
  /** @type {HTMLElement | null} */
  let target = null;

  function lift() {
    const { left, top, width } = card.getBoundingClientRect();
    ghost = /** @type {HTMLElement} */ (card.cloneNode(true));
    ghost.removeAttribute("data-card");
    ghost.classList.add("ghost");
    Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    document.body.append(ghost);
    card.classList.add("lifted");
    isDragActive = true;
  }

  /** @param {PointerEvent} event */
  function move({ clientX, clientY }) {
    const isFar = Math.hypot(clientX - press.clientX, clientY - press.clientY) > dragDistance * (isTouch ? 2 : 1);
    if (!ghost && isFar) {
      if (isTouch) return end(false);
      lift();
    }
    if (!ghost) return undefined;
    ghost.style.translate = `${clientX - press.clientX}px ${clientY - press.clientY}px`;
    target?.classList.remove("drop-target");
    target = document.elementFromPoint(clientX, clientY)?.closest("[data-column]") ?? null;
    target?.classList.add("drop-target");
    // Near an edge, the columns that are out of sight come in.
    const edge = 40;
    const step = clientX < edge ? -16 : clientX > innerWidth - edge ? 16 : 0;
    return card.closest(".columns")?.scrollBy(step, 0);
  }

  /** @param {boolean} isDropped */
  function end(isDropped) {
    clearTimeout(hold);
    listening.abort();
    if (!ghost) return;
    ghost.remove();
    card.classList.remove("lifted");
    target?.classList.remove("drop-target");
    isDragActive = false;
    // The click that ends a drag must not open the card.
    const swallowing = new AbortController();
    addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: swallowing.signal });
    setTimeout(() => swallowing.abort());
    drop(card.dataset.card ?? "", isDropped && target ? Number(target.dataset.column) : null);
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", () => end(true), options);
  addEventListener("pointercancel", () => end(false), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false), options);
}
