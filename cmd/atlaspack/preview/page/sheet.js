// Draws the pages with their outlines and highlights.

import { camera, canvas, currentView } from "./camera.js";
import { oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { placeOf } from "./model.js";
import { clear, colors, drawBackground, label, outline, project, setFilter, unproject } from "./paint.js";
import { pictureOf } from "./pictures.js";
import { state, watch } from "./state.js";

/** @import {Atlas, Page, Rect, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */

/** Outlines of sprites smaller than this on screen would hide the art. */
const leastOutlined = 6;
const leastGridZoom = 12;

function draw() {
  const { atlas } = state;
  if (state.view !== "pages" || !atlas) return;
  const context = clear(canvas);
  const view = currentView();
  atlas.pages.forEach((page, i) => {
    const origin = project(view, [...page.at, 0, 0]);
    drawPage(context, { zoom: view.zoom, origin: [origin[0], origin[1]] }, atlas, page, i);
  });
  const mark = (/** @type {Sprite} */ sprite, /** @type {string} */ color, /** @type {number} */ width) => {
    if (sprite.atlas === atlas) outline(context, project(view, placeOf(sprite)), color, width);
  };
  for (const frame of new Set(state.animation?.sprites)) mark(frame, colors.amber, 1);
  if (state.hovered) mark(state.hovered, colors.text, -2);
  if (state.sprite) {
    mark(state.sprite, "#000b", -4);
    mark(state.sprite, colors.amber, -2);
  }
  if (atlas.pages.length === 0) label(context, "This bundle has no sprites of its own.", [30, 60, 0, 0], colors.dim);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view With its origin at the page's corner.
 * @param {Atlas} atlas
 * @param {Page} page
 * @param {number} index
 */
function drawPage(context, view, atlas, page, index) {
  const seen = visiblePart(view, page);
  if (!seen) return;
  const whole = project(view, [0, 0, ...page.size]);
  const title = `Page ${index}  ·  ${format.size(page.size)}  ·  ${format.percent(page.cost.covered, page.cost.area)} used`;
  label(context, whole[2] > 220 * devicePixelRatio ? title : String(index), whole, colors.dim);
  outline(context, whole, "#464a55", -1);
  drawBackground(context, whole);
  const picture = pictureOf(page);
  setFilter(context, view.zoom);
  if (picture && view.zoom < 1) context.drawImage(picture, ...whole);
  else if (picture) context.drawImage(picture, ...seen, ...project(view, seen));
  if (view.zoom >= leastGridZoom * devicePixelRatio && state.outlines) drawPixelGrid(context, view, seen);

  const sprites = page.distinct.filter(({ rect }) => overlaps(rect, seen, atlas.gutter));
  context.save();
  context.beginPath();
  context.rect(...whole);
  context.clip();
  if (state.gutters && atlas.gutter > 0) drawGutters(context, view, sprites, atlas.gutter);
  if (state.outlines) drawOutlines(context, view, sprites);
  if (state.found) dimUnfound(context, view, sprites, state.found);
  context.restore();
}

/**
 * Returns the pixels of a page that are on screen.
 * @param {View} view
 * @param {Page} page
 * @returns {Rect | undefined}
 */
function visiblePart(view, page) {
  const [left, top] = unproject(view, [0, 0]).map((n) => Math.max(Math.floor(n), 0));
  const [right, bottom] = unproject(view, [canvas.width, canvas.height]).map((n, i) => Math.min(Math.ceil(n), page.size[i]));
  return right > left && bottom > top ? [left, top, right - left, bottom - top] : undefined;
}

/**
 * @param {Rect} a
 * @param {Rect} b
 * @param {number} reach
 */
function overlaps(a, b, reach) {
  return a[0] - reach < b[0] + b[2] && b[0] < a[0] + a[2] + reach && a[1] - reach < b[1] + b[3] && b[1] < a[1] + a[3] + reach;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Rect} seen
 */
function drawPixelGrid(context, view, seen) {
  const [left, top, width, height] = project(view, seen);
  context.fillStyle = "#80808030";
  for (let x = 0; x < width; x += view.zoom) context.fillRect(left + x, top, 1, height);
  for (let y = 0; y < height; y += view.zoom) context.fillRect(left, top + y, width, 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sprite[]} sprites
 */
function drawOutlines(context, view, sprites) {
  context.strokeStyle = state.background === "light" ? "#0a74c9" : colors.blue;
  context.globalAlpha = view.zoom < 1 ? 0.3 : 0.6;
  context.lineWidth = 1;
  for (const sprite of sprites) {
    const [x, y, width, height] = project(view, sprite.rect);
    if (Math.max(width, height) >= leastOutlined) context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sprite[]} sprites
 * @param {number} gutter
 */
function drawGutters(context, view, sprites, gutter) {
  const thickness = gutter * view.zoom;
  if (thickness < 0.5) return;
  context.strokeStyle = colors.pink;
  context.globalAlpha = 0.45;
  context.lineWidth = thickness;
  for (const sprite of sprites) {
    const [x, y, width, height] = project(view, sprite.rect);
    context.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sprite[]} sprites
 * @param {Set<Sprite>} found
 */
function dimUnfound(context, view, sprites, found) {
  context.fillStyle = colors.desk;
  context.globalAlpha = 0.8;
  for (const { rect, twins, atlas } of sprites) {
    if (twins.some((twin) => found.has(twin))) continue;
    const { gutter } = atlas;
    context.fillRect(...project(view, [rect[0] - gutter, rect[1] - gutter, rect[2] + 2 * gutter, rect[3] + 2 * gutter]));
  }
}

const redraw = oncePerFrame(draw);
camera.addEventListener("move", redraw);
new ResizeObserver(draw).observe(canvas);
watch(["atlas", "sprite", "animation", "hovered", "found", "view", "map", "background", "outlines", "gutters", "pictures"], redraw);
