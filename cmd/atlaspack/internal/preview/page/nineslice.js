// A nine-slice that can be stretched by its corner.

import { byId, element } from "./dom.js";
import * as format from "./format.js";
import { clamp, makeMovable, place } from "./handle.js";
import { marksOf } from "./marks.js";
import { clear, drawBackground, drawSprite, fit, project, setFilter, sizeOf } from "./paint.js";
import { state, watch } from "./state.js";

/** @import {Point, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */

const canvas = byId("stretch-canvas", HTMLCanvasElement);
const handle = byId("stretch");
/** The sprite upright and untrimmed, to cut the slices from. */
const whole = element("canvas", {});

/** How much of the stage the nine-slice fills. It is kept from sprite to sprite. */
let share = [0.8, 0.75];

const inset = () => Math.round(12 * devicePixelRatio);

/** @returns {View} A view that leaves room to stretch. */
function view() {
  const [width, height] = state.sprite?.size ?? [1, 1];
  return { zoom: fit([0, 0, 1.5 * width, 1.5 * height], sizeOf(canvas), 12, 4).zoom, origin: [inset(), inset()] };
}

function room() {
  return sizeOf(canvas).map((side) => (side - 2 * inset()) / view().zoom);
}

/** @returns {Point} */
function stretchedSize() {
  const [width, height] = room().map((side, axis) => Math.max(Math.round(side * share[axis]), 1));
  return [width, height];
}

/**
 * Returns the four cuts along one side. Borders that do not fit shrink together.
 * @param {number} length
 * @param {number} before
 * @param {number} after
 */
function cuts(length, before, after) {
  const squeeze = Math.min(length / (before + after), 1);
  return [0, before * squeeze, length - after * squeeze, length];
}

/**
 * @param {Sprite} sprite
 * @param {number[]} borders
 */
function drawSlices(sprite, [left, top, right, bottom]) {
  drawSprite(clear(whole, sprite.size), { zoom: 1, origin: [0, 0] }, sprite);
  const context = clear(canvas);
  drawBackground(context, [0, 0, canvas.width, canvas.height]);
  const at = view();
  setFilter(context, at.zoom);
  const [fromX, toX] = [sprite.size[0], stretchedSize()[0]].map((width) => cuts(width, left, right));
  const [fromY, toY] = [sprite.size[1], stretchedSize()[1]].map((height) => cuts(height, top, bottom));
  for (let y = 0; y < 3; y++) {
    for (let x = 0; x < 3; x++) {
      context.drawImage(whole, fromX[x], fromY[y], fromX[x + 1] - fromX[x], fromY[y + 1] - fromY[y],
        ...project(at, [toX[x], toY[y], toX[x + 1] - toX[x], toY[y + 1] - toY[y]]));
    }
  }
}

function draw() {
  const { sprite } = state;
  const borders = sprite && marksOf(sprite).borders?.map((side) => Math.round(side * sprite.atlas.scale));
  byId("nine-slice").hidden = !borders;
  if (!sprite || !borders) return;
  drawSlices(sprite, borders);
  place(handle, view(), stretchedSize());
  byId("stretch-size").textContent = format.size(stretchedSize());
}

makeMovable(handle, {
  view,
  at: stretchedSize,
  move(to) {
    share = room().map((side, axis) => clamp(to[axis] / side, 0, 1));
    draw();
  },
});
new ResizeObserver(draw).observe(canvas);
watch(["sprite", "marks", "map", "background", "pictures"], draw);
