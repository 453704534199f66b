// The chosen sprite on its canvas, with its boxes and handles for its pivot and borders.

import { all, byId, element, press } from "./dom.js";
import { commit, propose, valueOf } from "./edits.js";
import * as format from "./format.js";
import { clamp, makeMovable, place } from "./handle.js";
import { clear, colors, drawBackground, drawBoxes, drawSprite, fit, outline, project, sizeOf } from "./paint.js";
import { state, watch } from "./state.js";

/** @import {Point, Sprite} from "./model.js" */
/** @import {Key} from "./edits.js" */

/** How near a dragged pivot comes to the middle before it snaps there, in CSS pixels. */
const magnet = 4;

const canvas = byId("editor-canvas", HTMLCanvasElement);
const pivotHandle = byId("pivot", HTMLButtonElement);
const borderHandles = all("[data-side]", HTMLButtonElement);
const pivotFields = all("#pivot-fields input", HTMLInputElement);
const borderFields = all("#border-fields input", HTMLInputElement);

const canvasSize = () => state.sprite?.size ?? /** @type {Point} */ ([1, 1]);
const view = () => fit([0, 0, ...canvasSize()], sizeOf(canvas), 14);
const pivot = () => (state.sprite && valueOf(state.sprite, "pivot")) ?? [0, 0];
const borders = () => (state.sprite && valueOf(state.sprite, "borders")) ?? [0, 0, 0, 0];

/**
 * @param {Key} key
 * @param {number[] | null} value
 */
function set(key, value) {
  propose(key, value);
  commit();
}

const anchors = ["top", "middle", "bottom"].flatMap((row, y) => ["left", "centre", "right"].map((column, x) => {
  const value = [x / 2, y / 2];
  const name = `Pivot at ${row} ${column}`;
  // The handle and the fields do the same from the keyboard, in fewer stops.
  return { value, button: element("button", { title: name, ariaLabel: name, tabIndex: -1, onclick: () => set("pivot", value) }) };
}));

function draw() {
  const { sprite } = state;
  if (!sprite) return;
  const context = clear(canvas);
  const at = view();
  drawBackground(context, project(at, [0, 0, ...sprite.size]));
  drawSprite(context, at, sprite);
  if (state.outlines) outline(context, project(at, sprite.kept), `${colors.blue}80`, -1);
  drawBoxes(context, at, sprite);
  byId("editor-zoom").textContent = format.zoom(at.zoom);
  byId("fields", HTMLFieldSetElement).disabled = !sprite.source;
  showPivot(sprite);
  showBorders(sprite);
}

/**
 * @param {HTMLInputElement[]} fields
 * @param {number[] | null} value
 */
function fill(fields, value) {
  fields.forEach((field, i) => {
    // A rebuild must not wipe out what is being typed.
    if (!field.dataset.typing) field.value = value ? String(Number(value[i].toFixed(4))) : "";
  });
}

/** @param {Sprite} sprite */
function showPivot(sprite) {
  const value = valueOf(sprite, "pivot");
  pivotHandle.hidden = !value && !sprite.source;
  pivotHandle.disabled = !sprite.source;
  pivotHandle.classList.toggle("unset", !value);
  place(pivotHandle, view(), pivotPoint());
  fill(pivotFields, value);
  for (const anchor of anchors) press(anchor.button, String(anchor.value) === String(value));
  byId("clear-pivot").hidden = !value;
}

/** @param {Sprite} sprite */
function showBorders(sprite) {
  const value = valueOf(sprite, "borders");
  borderHandles.forEach((handle, side) => {
    handle.hidden = borderFields[side].hidden = !value;
    handle.disabled = !sprite.source;
    place(handle, view(), side % 2 === 0 ? [borderLine(side)] : [undefined, borderLine(side)]);
  });
  fill(borderFields, value);
  byId("border-fields").hidden = !value && !sprite.source;
  byId("add-borders").hidden = Boolean(value);
  byId("clear-borders").hidden = !value;
}

/** @returns {Point} */
function pivotPoint() {
  return [pivot()[0] * canvasSize()[0], pivot()[1] * canvasSize()[1]];
}

/**
 * Turns an inset into its place on the canvas, or back.
 * @param {number} side
 * @param {number} [n]
 */
function borderLine(side, n = borders()[side]) {
  return side < 2 ? n : canvasSize()[side % 2] - n;
}

/**
 * Returns the borders with one side changed, as far as the opposite one allows.
 * @param {number} side
 * @param {number} inset
 */
function withBorder(side, inset) {
  return borders().with(side, clamp(Math.round(inset), 0, canvasSize()[side % 2] - borders()[(side + 2) % 4]));
}

makeMovable(pivotHandle, {
  view,
  at: pivotPoint,
  move: (to, dragged) => propose("pivot", canvasSize().map((side, axis) => {
    const nearMiddle = Math.abs(to[axis] - side / 2) * view().zoom < magnet * devicePixelRatio;
    const pixels = dragged ? clamp(nearMiddle ? side / 2 : Math.round(to[axis]), 0, side) : to[axis];
    // Nudges add up, so each starts again from the nearest half pixel.
    const snapped = !dragged && pixels !== pivotPoint()[axis] ? Math.round(2 * pixels) / 2 : pixels;
    return Number((snapped / side).toFixed(5));
  })),
  finish: commit,
});

borderHandles.forEach((handle, side) => makeMovable(handle, {
  view,
  at: () => [borderLine(side), borderLine(side)],
  move: (to) => propose("borders", withBorder(side, borderLine(side, to[side % 2]))),
  finish: commit,
}));

/**
 * @param {HTMLInputElement[]} fields
 * @param {(index: number, n: number) => void} enter
 */
function onEntry(fields, enter) {
  fields.forEach((field, i) => {
    field.oninput = () => (field.dataset.typing = "yes");
    field.onchange = field.onblur = () => {
      const typed = field.dataset.typing && Number.isFinite(field.valueAsNumber);
      delete field.dataset.typing;
      if (typed) enter(i, field.valueAsNumber);
      else draw();
    };
  });
}

onEntry(pivotFields, (axis, n) => set("pivot", pivot().with(axis, n)));
onEntry(borderFields, (side, n) => set("borders", withBorder(side, n)));
byId("anchors").append(...anchors.map(({ button }) => button));
byId("clear-pivot").onclick = () => {
  set("pivot", null);
  pivotHandle.focus();
};
byId("add-borders").onclick = () => {
  set("borders", Array(4).fill(Math.floor(Math.min(...canvasSize()) / 3)));
  borderHandles[0].focus();
};
byId("clear-borders").onclick = () => {
  set("borders", null);
  byId("add-borders").focus();
};
new ResizeObserver(draw).observe(canvas);
watch(["sprite", "drafts", "map", "background", "outlines", "pictures"], draw);
