// The handles and fields of the pivot, the borders and trimming.

import { all, byId, element, press } from "./dom.js";
import { canvasSize, pivotPoint, stage, view } from "./editor.js";
import { fillCommon, onNumber } from "./field.js";
import { clamp, makeMovable, place } from "./handle.js";
import { commit, marksOf, only, propose, set } from "./marks.js";
import { canEdit, state, watch } from "./state.js";

/** @import {Point} from "./model.js" */
/** @import {Marks} from "./marks.js" */

/** How near a dragged pivot comes to the middle before it snaps there, in CSS pixels. */
const magnet = 4;

/** @type {Record<string, string | undefined>} */
const origins = { image: "from the image", rule: "from a rule", settings: "from the settings" };

const pivotHandle = byId("pivot", HTMLButtonElement);
const borderHandles = all("[data-side]", HTMLButtonElement);
const pivotFields = all("#pivot-fields input", HTMLInputElement);
const borderFields = all("#border-fields input", HTMLInputElement);
const trimSwitch = byId("trim", HTMLInputElement);
const thresholdField = byId("trim-threshold", HTMLInputElement);

const borders = () => (state.sprite && marksOf(state.sprite).borders) ?? [0, 0, 0, 0];
/** @returns {Point} */
const pivot = () => (state.sprite ? pivotPoint(state.sprite) : [0, 0]);

const anchors = ["top", "middle", "bottom"].flatMap((row, y) => ["left", "centre", "right"].map((column, x) => {
  const value = [x / 2, y / 2];
  const name = `Pivot at ${row} ${column}`;
  // The handle and the fields do the same from the keyboard, in fewer stops.
  return { value, button: element("button", { title: name, ariaLabel: name, tabIndex: -1, onclick: () => set("pivot", value) }) };
}));

/**
 * Turns an inset into its place on the canvas, or back.
 * @param {number} side
 * @param {number} [n]
 */
function borderLine(side, n = borders()[side]) {
  return side < 2 ? n : canvasSize()[side % 2] - n;
}

function placeHandles() {
  if (!state.sprite) return;
  const marks = marksOf(state.sprite);
  pivotHandle.hidden = !marks.pivot && !canEdit();
  pivotHandle.disabled = !canEdit();
  pivotHandle.classList.toggle("unset", !marks.pivot);
  place(pivotHandle, view(), pivot());
  borderHandles.forEach((handle, side) => {
    handle.hidden = !marks.borders;
    handle.disabled = !canEdit();
    place(handle, view(), side % 2 === 0 ? [borderLine(side)] : [undefined, borderLine(side)]);
  });
}

function showFields() {
  if (!state.sprite) return;
  const shown = marksOf(state.sprite);
  const chosen = [...state.chosen].map(marksOf);
  const pivoted = chosen.some((marks) => marks.pivot);
  pivotFields.forEach((field, axis) => fillCommon(field, chosen, (marks) => marks.pivot?.[axis]));
  for (const { button, value } of anchors) press(button, pivotFields.every((field, axis) => field.value === String(value[axis])));
  byId("clear-pivot").hidden = !pivoted;
  const inPixels = shown.pivot && `${pivot().map((n) => Number(n.toFixed(1))).join(", ")} px`;
  describe("pivot", shown, "fractions of the size", inPixels);

  const sliced = chosen.some((marks) => marks.borders);
  borderFields.forEach((field, side) => fillCommon(field, chosen, (marks) => marks.borders?.[side]));
  byId("border-fields").hidden = byId("clear-borders").hidden = !sliced;
  byId("add-borders").hidden = sliced;
  describe("borders", shown, sliced && "source pixels");

  const known = chosen.filter((marks) => marks.trim !== undefined);
  byId("trim-group").hidden = Boolean(state.status?.readOnly);
  trimSwitch.checked = shown.trim ?? true;
  trimSwitch.indeterminate = known.some((marks) => marks.trim !== shown.trim);
  fillCommon(thresholdField, known, (marks) => marks["trim-threshold"]);
  byId("clear-trim").hidden = !known.some((marks) => [marks.origins.trim, marks.origins["trim-threshold"]].includes("meta"));
  describe("trim", shown, shown.borders && "a nine-slice stays whole");
}

/**
 * Notes a key's unit, and where its value comes from if not from the meta file.
 * @param {string} key
 * @param {Marks} marks
 * @param {(string | false | null)[]} notes
 */
function describe(key, marks, ...notes) {
  byId(`${key}-note`).textContent = [...notes, origins[marks.origins[key] ?? ""]].filter(Boolean).join(" · ");
}

makeMovable(pivotHandle, {
  view,
  at: pivot,
  move: (to, dragged) => propose("pivot", canvasSize().map((side, axis) => {
    const nearMiddle = Math.abs(to[axis] - side / 2) * view().zoom < magnet * devicePixelRatio;
    const pixels = dragged ? clamp(nearMiddle ? side / 2 : Math.round(to[axis]), 0, side) : to[axis];
    // Nudges add up, so each starts again from the nearest half pixel.
    const snapped = !dragged && pixels !== pivot()[axis] ? Math.round(2 * pixels) / 2 : pixels;
    return Number((snapped / side).toFixed(5));
  })),
  finish: commit,
});

borderHandles.forEach((handle, side) => makeMovable(handle, {
  view,
  at: () => [borderLine(side), borderLine(side)],
  move(to) {
    const room = canvasSize()[side % 2] - borders()[(side + 2) % 4];
    propose("borders", only(4, side, clamp(Math.round(borderLine(side, to[side % 2])), 0, room)));
  },
  finish: commit,
}));

pivotFields.forEach((field, axis) => onNumber(field, (n) => set("pivot", only(2, axis, n))));
borderFields.forEach((field, side) => onNumber(field, (n) => set("borders", only(4, side, Math.round(n)))));
onNumber(thresholdField, (n) => set("trim-threshold", Math.round(n)));
trimSwitch.onchange = () => set("trim", trimSwitch.checked);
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
  pivotHandle.focus();
};
byId("clear-trim").onclick = () => {
  const chosen = [...state.chosen].map(marksOf);
  for (const key of ["trim", "trim-threshold"]) if (chosen.some((marks) => marks.origins[key] === "meta")) set(key, null);
};
stage.addEventListener("draw", placeHandles);
watch(["sprite", "chosen", "marks"], showFields);
