// Saving changes, and undoing them. The server keeps what each did to the files;
// this tab keeps only the numbers of its own.

import { chooseMany } from "./choice.js";
import { byId } from "./dom.js";
import * as format from "./format.js";
import { Refusal, ask, inTurn, reasonFor, say } from "./server.js";
import { canEdit, state, watch } from "./state.js";

/**
 * @typedef {object} Step
 * @property {number} change 0 for one that was not saved.
 * @property {string} what Such as "the pivot".
 * @property {string[]} sprites Those that it was made to.
 */

const slowMs = 700;

/** @type {Step[]} */
const undoable = [];
/** @type {Step[]} */
const redoable = [];

/** Dispatches "change" after each attempt to change files, and first "refuse" if it failed. */
export const files = new EventTarget();

/** @type {typeof ask} Says that it is at work, if there are enough files for that to show. */
function change(path, request) {
  const timer = setTimeout(say, slowMs, "Saving…");
  return ask(path, request).finally(() => clearTimeout(timer));
}

/**
 * Asks the server for a change.
 * @param {string} path
 * @param {Record<string, unknown> & {sprites?: string[]}} request
 * @param {string} what
 */
export function save(path, request, what) {
  const sprites = request.sprites ?? [];
  inTurn(async () => {
    try {
      const saved = await change(path, request);
      if (saved.change > 0) {
        undoable.push({ change: saved.change, what, sprites });
        redoable.length = 0;
        say(`Saved ${what} in ${format.some(saved.files, saved.count)}.`);
      }
    } catch (error) {
      refuse(what, reasonFor(error));
    }
    changed();
  });
}

/**
 * Says why a change was not saved. It still takes one undo, which its author
 * may well press, and which must not reach an earlier change.
 * @param {string} what
 * @param {string} reason
 */
export function refuse(what, reason) {
  undoable.push({ change: 0, what, sprites: [] });
  say(`Not saved: ${reason}`, true);
  files.dispatchEvent(new Event("refuse"));
}

/**
 * @param {Step[]} from
 * @param {Step[]} to
 * @param {"undo" | "redo"} verb
 */
function takeBack(from, to, verb) {
  inTurn(async () => {
    const step = from.pop();
    if (!step?.change) {
      say(`Nothing to ${verb}${step ? `: ${step.what} was not saved` : ""}.`);
    } else {
      try {
        const saved = await change("undo", { change: step.change });
        to.push({ ...step, change: saved.change });
        reveal(step.sprites);
        say(`${verb === "undo" ? "Undid" : "Redid"} ${step.what} in ${format.some(saved.files, saved.count)}.`);
      } catch (error) {
        if (!(error instanceof Refusal)) from.push(step);
        say(`Not ${verb}ne: ${reasonFor(error)}`, true);
      }
    }
    changed();
  });
}

/**
 * Chooses the named sprites, unless the one on show is among them.
 * @param {string[]} names
 */
function reveal(names) {
  const sprites = names.flatMap((name) => state.variant?.byName.get(name) ?? []);
  if (sprites.length > 0 && !sprites.some((sprite) => sprite === state.sprite)) chooseMany(sprites);
}

export const undo = () => takeBack(undoable, redoable, "undo");
export const redo = () => takeBack(redoable, undoable, "redo");

function changed() {
  showButtons();
  files.dispatchEvent(new Event("change"));
}

function showButtons() {
  byId("undo", HTMLButtonElement).disabled = !canEdit() || undoable.length === 0;
  byId("redo", HTMLButtonElement).disabled = !canEdit() || redoable.length === 0;
}

byId("undo").onclick = undo;
byId("redo").onclick = redo;
watch(["opened"], () => (undoable.length = redoable.length = 0));
watch(["opened", "lost"], showButtons);
