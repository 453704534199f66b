// The chosen sprites' pivots, borders, trimming and boxes, in source pixels.
// They are read from the files, so they are right while a build fails too.
// A change shows as a draft until the files have been read after its saving.

import { files, save } from "./history.js";
import { ask, inTurn, onceInTurn } from "./server.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {Box, Point, Rect, Sprite} from "./model.js" */

/**
 * @typedef {{
 *   size: Point, pivot: number[] | null, borders: number[] | null, trim?: boolean, "trim-threshold"?: number,
 *   boxes: Box[], origins: Record<string, string | undefined>,
 * }} Marks
 */

/** @typedef {{name: string, twin: number, rect?: (number | null)[], rename?: string, remove?: boolean}} BoxEdit */
/** @typedef {{key: string, value: any, sprites: Set<string>, saved?: boolean}} Draft See build.Edit. */

/** Reading a sprite's marks decodes its image, so the rest of a large choice go by the build. */
const mostRead = 64;

/** @type {Record<string, string>} */
const titles = { "pivot": "the pivot", "borders": "the borders", "trim": "trimming", "trim-threshold": "the trim threshold", "box": "the box" };

/** @type {Map<string, Marks>} */
let read = new Map();
/** @type {Draft[]} Those that are being saved, in order. */
let drafts = [];
/** @type {Draft | undefined} The one that is still being dragged. */
let open;

/**
 * @param {Sprite} sprite
 * @returns {Marks}
 */
export function marksOf(sprite) {
  let marks = read.get(sprite.name) ?? built(sprite);
  for (const draft of open ? [...drafts, open] : drafts) {
    if (draft.sprites.has(sprite.name)) marks = drafted(marks, draft);
  }
  return marks;
}

/**
 * @param {Sprite} sprite
 * @returns {Marks}
 */
function built({ size, unscaled, atlas, pivot, borders, boxes }) {
  const source = unscaled ?? [Math.round(size[0] / atlas.scale), Math.round(size[1] / atlas.scale)];
  const inSource = borders?.map((inset, side) => Math.round((inset * source[side % 2]) / size[side % 2]));
  return { size: source, pivot: pivot ?? null, borders: inSource ?? null, boxes: boxes ?? [], origins: {} };
}

/**
 * @param {Marks} marks
 * @param {Draft} draft
 * @returns {Marks}
 */
function drafted(marks, { key, value }) {
  if (value === null) return marks; // Only the files can tell what applies instead.
  if (key === "pivot" || key === "borders") return { ...marks, [key]: over(value, marks[key]) };
  if (key !== "box") return { ...marks, [key]: value };
  const old = marks.boxes.filter(({ name }) => name === value.name)[value.twin];
  const box = { name: value.rename ?? value.name, rect: /** @type {Rect} */ (over(value.rect ?? Array(4).fill(null), old?.rect)) };
  const boxes = old ? marks.boxes.map((each) => (each === old ? box : each)) : [...marks.boxes, box];
  return { ...marks, boxes: value.remove ? boxes.filter((each) => each !== box) : boxes };
}

/**
 * @param {(number | null)[]} given
 * @param {number[] | null | undefined} old
 */
function over(given, old) {
  return given.map((n, i) => n ?? old?.[i] ?? 0);
}

/**
 * Returns a list of that length which changes one number and leaves the rest.
 * @param {number} length
 * @param {number} index
 * @param {number} n
 * @returns {(number | null)[]}
 */
export function only(length, index, n) {
  return Array(length).fill(null).with(index, n);
}

/**
 * Shows a new value without saving it.
 * @param {string} key
 * @param {unknown} value
 * @param {Iterable<Sprite>} [sprites]
 */
export function propose(key, value, sprites = state.chosen) {
  if (!canEdit()) return;
  if (open?.key !== key || !open.sprites.has(state.sprite?.name ?? "")) commit();
  open = { key, value, sprites: open?.sprites ?? new Set([...sprites].map(({ name }) => name)) };
  update({ marks: state.marks + 1 });
}

/** Saves what was last proposed. */
export function commit() {
  if (!open) return;
  const draft = open;
  open = undefined;
  drafts.push(draft);
  save("edit", { key: draft.key, value: draft.value, sprites: [...draft.sprites] }, titles[draft.key]);
  inTurn(async () => void (draft.saved = true));
}

/** @type {typeof propose} Saves a new value at once. */
export function set(key, value, sprites) {
  commit();
  propose(key, value, sprites);
  commit();
}

/** Returns the sprites that are drawn, and then the others that are chosen. */
function wanted() {
  const { sprite, animation, step, chosen } = state;
  const neighbours = animation ? [-1, 1].map((by) => animation.sprites[animation.cycle.at((step + by) % animation.cycle.length) ?? 0]) : [];
  const names = new Set(sprite ? [sprite, ...neighbours].map(({ name }) => name) : []);
  for (const { name } of chosen) {
    if (names.add(name).size >= mostRead) break;
  }
  return [...names];
}

const reread = onceInTurn(async () => {
  const sprites = canEdit() ? wanted() : [];
  // Without an answer, the build's marks serve.
  read = new Map(Object.entries(sprites.length > 0 ? await ask("marks", { sprites }).catch(() => ({})) : {}));
  drafts = drafts.filter(({ saved }) => !saved);
  update({ marks: state.marks + 1 });
});

files.addEventListener("change", reread);
watch(["sprite", "chosen", "builds"], reread);
