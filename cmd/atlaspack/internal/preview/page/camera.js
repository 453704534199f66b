// Which part of the arranged pages is on screen.

import { byId } from "./dom.js";
import { placeOf } from "./model.js";
import { fit, project, sizeOf, unproject } from "./paint.js";
import { showsPages, state, watch } from "./state.js";

/** @import {Point, Rect, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */

const zoomSteps = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const margin = 30;

export const canvas = byId("sheet", HTMLCanvasElement);
/** In the Quality view it stands beside the sheet, with the same size and view. */
export const sourceCanvas = byId("source-sheet", HTMLCanvasElement);

/** Dispatches "move" after each change of view. */
export const camera = new EventTarget();

/**
 * The view that the user set. Without one, the pages are kept fitted.
 * @type {View | undefined}
 */
let held;
/** The zoom before it is made whole, so that small turns of a wheel add up. */
let wanted = 1;
let last = { atlas: state.atlas, sprite: state.sprite };

export function currentView() {
  return held ?? fit(state.atlas?.bounds ?? [0, 0, 1, 1], sizeOf(canvas), margin);
}

/** @param {View | undefined} view */
function setView(view) {
  held = view;
  camera.dispatchEvent(new Event("move"));
}

export function fitPages() {
  setView(undefined);
}

/** @param {Point} by In device pixels. */
export function pan([dx, dy]) {
  const { origin, zoom } = currentView();
  setView({ zoom, origin: [origin[0] + dx, origin[1] + dy] });
}

/**
 * @param {number} zoom
 * @param {Point} [about] The point of the canvas that stays still.
 */
export function zoomTo(zoom, about = focus()) {
  const [x, y] = unproject(currentView(), about);
  wanted = Math.min(Math.max(zoom, zoomSteps[0]), zoomSteps[zoomSteps.length - 1]);
  const crisp = wholeIfLarge(wanted);
  setView({ zoom: crisp, origin: [about[0] - x * crisp, about[1] - y * crisp] });
}

/**
 * @param {number} factor
 * @param {Point} about
 */
export function zoomBy(factor, about) {
  const { zoom } = currentView();
  zoomTo(factor * (wholeIfLarge(wanted) === zoom ? wanted : zoom), about);
}

/** @param {1 | -1} direction */
export function stepZoom(direction) {
  const { zoom } = currentView();
  zoomTo((direction > 0 ? zoomSteps.find((step) => step > zoom) : zoomSteps.findLast((step) => step < zoom)) ?? zoom);
}

/** @param {number} zoom */
function wholeIfLarge(zoom) {
  return zoom < 1 ? zoom : Math.round(zoom);
}

/**
 * Fills much of the screen with a rectangle of the arranged pages.
 * @param {Rect} area
 */
export function zoomOn(area) {
  const size = sizeOf(canvas);
  setView(fit(area, size, Math.min(...size) / 5 / devicePixelRatio, 12));
}

/**
 * Returns the middle of a sprite on the canvas, if that is in sight.
 * @param {Sprite | undefined} sprite
 * @returns {Point | undefined}
 */
function sighting(sprite) {
  if (!sprite) return undefined;
  const [x, y] = middleOf(sprite);
  const [width, height] = sizeOf(canvas);
  return x >= 0 && y >= 0 && x <= width && y <= height ? [x, y] : undefined;
}

/**
 * @param {Sprite} sprite
 * @returns {Point}
 */
function middleOf(sprite) {
  const [x, y, width, height] = project(currentView(), placeOf(sprite));
  return [x + width / 2, y + height / 2];
}

/** @returns {Point} */
function centre() {
  const [width, height] = sizeOf(canvas);
  return [width / 2, height / 2];
}

function focus() {
  return sighting(state.sprite) ?? centre();
}

/**
 * @param {Sprite} sprite
 * @param {Point} to
 */
function bring(sprite, to) {
  const from = middleOf(sprite);
  pan([to[0] - from[0], to[1] - from[1]]);
}

/**
 * Pans to a sprite that is out of sight.
 * @param {Sprite} sprite
 */
export function reveal(sprite) {
  if (held && showsPages() && !sighting(sprite)) bring(sprite, centre());
}

let lastCentre = centre();

// What is in the middle stays there when the canvas changes width, as it does for the
// Quality view. A message that only takes some of its height moves nothing.
new ResizeObserver(() => {
  const [x, y] = centre();
  if (x * y === 0) return;
  if (held && x !== lastCentre[0]) pan([Math.round(x - lastCentre[0]), Math.round(y - lastCentre[1])]);
  lastCentre = [x, y];
}).observe(canvas);

// A rebuild may move the chosen sprite. The view goes with it, so that it seems to stay put.
watch(["atlas", "sprite"], () => {
  const { atlas, sprite } = state;
  if (held && atlas !== last.atlas) {
    const seen = sprite?.name === last.sprite?.name && atlas?.scale === last.atlas?.scale && showsPages() && sighting(last.sprite);
    if (sprite && seen) bring(sprite, seen);
    else if (atlas?.name !== last.atlas?.name) fitPages();
  }
  last = { atlas, sprite };
});
