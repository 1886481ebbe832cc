// The writes that the page makes, and what it shows of them before and after.

import { askUser, openForm, toast } from "./dialogs.js";
import { counted, element, messageOf } from "./dom.js";
import { Draft } from "./drafts.js";
import { source } from "./sources.js";
import { schema, signal, state } from "./state.js";

/** @typedef {import("./types.js").Card} Card */

/** Each write waits for the one before it, so that they are made in the order in which they were asked for. */
let lastWrite = Promise.resolve(true);
let writesUnderWay = 0;

/** A reading from before a write has ended would put a moved card back for a moment. */
export const isWriting = () => writesUnderWay > 0;

/**
 * Makes a write, and tells the user what came of it.
 * @param {string} name
 * @param {Record<string, unknown>} input
 * @param {(text: string) => void} showFailure
 * @returns {Promise<boolean>} Whether it was made.
 */
export function write(name, input = {}, showFailure = (text) => toast(text, "failure")) {
  if (!source.allows(name)) return Promise.resolve(false);
  writesUnderWay += 1;
  lastWrite = lastWrite.then(async () => {
    try {
      return await writeToChosenVersion(name, input);
    } catch (error) {
      showFailure(messageOf(error));
      return false;
    } finally {
      writesUnderWay -= 1;
      signal("load");
    }
  });
  return lastWrite;
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} input
 */
async function writeToChosenVersion(name, input) {
  let outcome = await source.write(name, input);
  if (outcome.offer) {
    const answers = ["Take and change", ...(outcome.allowsVersionHere ? ["Change this one"] : [])];
    const answer = await askUser("Take it first?", outcome.offer, answers);
    if (!answer) return false;
    outcome = await source.write(name, input, answer === answers[0] ? "latest" : "here");
  }
  if (outcome.lines?.length) toast(outcome.lines.join("\n"));
  if (outcome.subject) Object.assign(state, { selected: outcome.subject, isSelectionNew: true });
  return true;
}

/** @param {Card[]} cards */
export const idsOf = (cards) => cards.map((card) => card.id);

/** @param {Card[]} cards */
export const titleOf = (cards) => (cards.length === 1 ? `${cards[0].label} ${cards[0].name}` : counted(cards.length, "task"));

/**
 * Gives cards a column's plain status. They change column at once, without waiting for the write.
 * @param {Card[]} cards
 * @param {number} column
 */
export function moveToColumn(cards, column) {
  const moving = cards.filter((card) => card.column !== column);
  const { board } = state;
  if (!board || !schema.columns[column] || moving.length === 0 || !source.allows("move")) return;
  const { status } = schema.columns[column];
  const counts = board.counts.map((count, index) => count - moving.filter((card) => card.column === index).length);
  counts[column] += moving.length;
  const moved = moving.map((card) => ({ ...card, column, status }));
  state.board = { ...board, counts, cards: [...moved, ...board.cards.filter((card) => !moving.includes(card))] };
  signal("draw");
  write("move", { tasks: idsOf(moving), status });
}

/**
 * Asks for a text, and then comments on the cards or sends them back.
 * @param {"comment" | "reject"} name
 * @param {Card[]} cards
 */
export function writeWithText(name, cards) {
  const isRejecting = name === "reject";
  const placeholder = isRejecting ? "What has to change?" : "In Markdown";
  const input = element("textarea", { rows: 5, "aria-label": "Comment", placeholder });
  const draft = new Draft(`${idsOf(cards).join()}:${name}`, input);
  const verb = isRejecting ? "Send back" : "Comment";
  openForm(`${verb}: ${titleOf(cards)}`, verb, [input], async (showFailure) => {
    const isSaved = await write(name, { tasks: idsOf(cards), text: input.value }, showFailure);
    if (isSaved) draft.reset();
    return isSaved;
  });
}

/** @type {Record<string, string>} */
export const actionLabels = { accept: "Accept", approve: "Approve", reject: "Reject", claim: "Claim", release: "Release", take: "Take" };

/**
 * @param {string} name One of `actionLabels`.
 * @param {Card[]} cards
 */
export function act(name, cards) {
  if (name === "reject") writeWithText(name, cards);
  else if (name === "accept") write("move", { tasks: idsOf(cards), status: "done" });
  else write(name, { tasks: idsOf(cards) });
}

export async function sync() {
  if (state.isSyncing || !source.allows("sync")) return;
  state.isSyncing = true;
  signal("draw");
  // A sync can take long, and the board goes on showing changes meanwhile.
  try {
    toast((await source.write("sync", {})).lines?.join("\n") ?? "");
  } catch (error) {
    toast(messageOf(error), "failure");
  }
  state.isSyncing = false;
  signal("load");
}
