// Changes to pivots and borders. Each shows at once as a draft, which lasts
// until the rebuild that follows its saving has had time to arrive.

import { byId } from "./dom.js";
import { choose, isBehind, state, update, watch } from "./state.js";

/** @import {Sprite} from "./model.js" */
/** @typedef {"pivot" | "borders"} Key */
/** @typedef {{atlas: string, sprite: string, key: Key, value: number[] | null}} Edit */

const settleMs = 1000;

/** @type {Map<string, Edit>} */
const drafts = new Map();
/**
 * The draft being made, and the edit that would take it back.
 * @type {{edit: Edit, inverse: Edit} | undefined}
 */
let open;
/** @type {Edit[]} */
const undoable = [];
/** Saves go one at a time, so that the last one made is the one that stays. */
let saving = Promise.resolve();

/** @param {Omit<Edit, "value">} edit */
function slotOf({ atlas, sprite, key }) {
  return JSON.stringify([atlas, sprite, key]);
}

/**
 * @param {Sprite} sprite
 * @param {Key} key
 */
export function valueOf(sprite, key) {
  const draft = drafts.get(slotOf({ atlas: sprite.atlas.name, sprite: sprite.name, key }));
  return draft ? draft.value : (sprite[key] ?? null);
}

/**
 * Shows a new value for the chosen sprite without saving it.
 * @param {Key} key
 * @param {number[] | null} value
 */
export function propose(key, value) {
  const { sprite } = state;
  if (!sprite?.source) return;
  const edit = { atlas: sprite.atlas.name, sprite: sprite.name, key, value };
  if (open && slotOf(open.edit) !== slotOf(edit)) commit();
  open = { edit, inverse: open?.inverse ?? { ...edit, value: valueOf(sprite, key) } };
  setDraft(edit);
}

/** Saves what was last proposed. */
export function commit() {
  if (!open) return;
  const { edit, inverse } = open;
  open = undefined;
  if (String(edit.value) === String(inverse.value)) {
    dropWhenSettled(edit);
    return;
  }
  undoable.push(inverse);
  save(edit, "Saved to the meta file. Ctrl+Z undoes it.");
}

export function undo() {
  commit();
  const edit = undoable.pop();
  if (!edit) return;
  choose(state.build?.atlases.find(({ name }) => name === edit.atlas)?.byName.get(edit.sprite));
  setDraft(edit);
  save(edit, "Undone.");
}

/** @param {Edit} edit */
function setDraft(edit) {
  drafts.set(slotOf(edit), edit);
  update({ drafts: state.drafts + 1 });
}

/** @param {Edit} edit */
function drop(edit) {
  if (drafts.get(slotOf(edit)) !== edit) return;
  drafts.delete(slotOf(edit));
  update({ drafts: state.drafts + 1 });
}

/** @param {Edit} edit */
function dropWhenSettled(edit) {
  setTimeout(() => (state.status?.building || isBehind() ? dropWhenSettled(edit) : drop(edit)), settleMs);
}

/**
 * @param {Edit} edit
 * @param {string} done What to say when it is saved.
 */
function save(edit, done) {
  say("Saving…");
  saving = saving.then(async () => {
    try {
      const response = await fetch("edits", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(edit) });
      if (!response.ok) throw new Error(await response.text());
      say(done);
      dropWhenSettled(edit);
    } catch (error) {
      say(`Not saved: ${error instanceof Error ? error.message : error}`, true);
      drop(edit);
    }
  });
}

/**
 * @param {string} text
 * @param {boolean} [failed]
 */
function say(text, failed = false) {
  byId("saved").textContent = text;
  byId("saved").classList.toggle("failed", failed);
}

let advised = "";

watch(["sprite"], () => {
  const { sprite } = state;
  if (!sprite || sprite.name === advised) return;
  advised = sprite.name;
  const sharing = sprite.atlas.sprites.filter(({ source }) => source === sprite.source).length;
  if (!sprite.source) say("Preview the sources or the project to edit these.");
  else if (sharing > 1) say(`A change is saved for all ${sharing} sprites of this file.`);
  else say("Drag the pivot or a border to save it.");
});
