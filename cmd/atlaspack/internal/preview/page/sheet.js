// Draws the pages with their outlines and highlights.

import { camera, canvas, currentView, sourceCanvas } from "./camera.js";
import { element, oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { dimOthers, tint } from "./highlight.js";
import { overlaps, placesOf } from "./model.js";
import { clear, colors, drawBackground, label, outline, project, setFilter, sizeOf, unproject } from "./paint.js";
import { keyOf, pictureOf } from "./pictures.js";
import { comparedTexture } from "./quality.js";
import { state, watch } from "./state.js";

/** @import {Atlas, Page, Rect, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */

/** Outlines of sprites smaller than this on screen would hide the art, as would more than so many. */
const leastOutlined = 8;
const mostOutlined = 6000;
const leastGridZoom = 12;
const titlePartWidth = 90;

/**
 * A page seen whole has the most outlines, so its painting is kept from frame to frame.
 * @type {Map<string, {page: Page, look: string, painting: HTMLCanvasElement}>}
 */
let kept = new Map();
/** @type {typeof kept} Those in use in this frame. */
let keeping = new Map();

function draw() {
  const { atlas } = state;
  if (sizeOf(canvas).includes(0)) return;
  const texture = state.view === "quality" && comparedTexture();
  if (!atlas) {
    clear(canvas);
  } else if (texture) {
    drawSheet(clear(sourceCanvas), atlas, atlas.pages.map(({ exact }) => exact ?? ""));
    drawSheet(clear(canvas), atlas, texture.pictures);
  } else {
    drawSheet(clear(canvas), atlas, atlas.pages.map(keyOf));
  }
  [kept, keeping] = [keeping, new Map()];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Atlas} atlas
 * @param {string[]} pictures A key for each page.
 */
function drawSheet(context, atlas, pictures) {
  const view = currentView();
  pictures.forEach((key, i) => drawPage(context, view, atlas, key, i));
  const mark = (/** @type {Sprite} */ sprite, /** @type {string} */ color, /** @type {number} */ width) => {
    if (sprite.atlas === atlas) for (const place of placesOf(sprite)) outline(context, project(view, place), color, width);
  };
  if (state.hovered) mark(state.hovered, colors.text, -2);
  if (state.sprite) {
    mark(state.sprite, "#000b", -4);
    mark(state.sprite, colors.amber, -2);
  }
  if (state.marquee) outline(context, project(view, state.marquee), colors.text);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Atlas} atlas
 * @param {string} key
 * @param {number} index
 */
function drawPage(context, view, atlas, key, index) {
  const page = atlas.pages[index];
  const [x, y] = project(view, [...page.at, 0, 0]);
  /** @type {View} */
  const own = { zoom: view.zoom, origin: [x, y] };
  const seen = visiblePart(own, page);
  if (!seen) return;
  const whole = project(own, [0, 0, ...page.size]);
  const [, , width, height] = whole;
  const title = [`Page ${index}`, format.size(page.size), `${format.percent(page.cost.covered, page.cost.area)} used`];
  const room = atlas.pages.length > 1 ? width / devicePixelRatio : Infinity;
  label(context, title.slice(0, (room + 30) / titlePartWidth).join("  ·  "), whole, colors.dim);
  outline(context, whole, "#464a55", -1);
  if (width * height > 2 * canvas.width * canvas.height) {
    paintPage(context, own, atlas, page, key, seen);
  } else if (width * height > 0) {
    const look = [view.zoom, state.pictures, state.view, state.background, state.outlines, state.gutters].join();
    const last = kept.get(`${index} ${key}`);
    const painting = last?.painting ?? element("canvas", {});
    if (last?.look !== look || last.page !== page) {
      paintPage(clear(painting, [width, height]), { zoom: view.zoom, origin: [0, 0] }, atlas, page, key, [0, 0, ...page.size]);
    }
    keeping.set(`${index} ${key}`, { page, look, painting });
    context.drawImage(painting, x, y);
  }
  if (state.view !== "pages") return;
  if (state.found) dimOthers(context, own, page, seen, state.found, state.gutters ? atlas.gutter : 0);
  if (state.chosen.size > 1) tint(context, own, page, seen, state.chosen);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view With its origin at the page's corner.
 * @param {Atlas} atlas
 * @param {Page} page
 * @param {string} key
 * @param {Rect} seen
 */
function paintPage(context, view, atlas, page, key, seen) {
  const whole = project(view, [0, 0, ...page.size]);
  drawBackground(context, whole);
  const picture = pictureOf(key);
  setFilter(context, view.zoom);
  if (picture && view.zoom < 1) context.drawImage(picture, ...whole);
  else if (picture) context.drawImage(picture, ...seen, ...project(view, seen));
  if (state.view !== "pages") return; // Lines would hide what a texture did to the art.
  if (view.zoom >= leastGridZoom * devicePixelRatio && state.outlines) drawPixelGrid(context, view, seen);

  const rects = page.places.map(({ rect }) => rect).filter((rect) => overlaps(rect, seen, atlas.gutter));
  context.save();
  context.beginPath();
  context.rect(...whole);
  context.clip();
  if (state.gutters && atlas.gutter > 0) drawGutters(context, view, rects, atlas.gutter);
  if (state.outlines) drawOutlines(context, view, rects);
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
 * @param {Rect[]} rects
 */
function drawOutlines(context, view, rects) {
  context.strokeStyle = state.background === "light" ? "#0a74c9" : colors.blue;
  context.globalAlpha = Math.min(0.1 + view.zoom / 2, 0.6);
  context.lineWidth = 1;
  const large = rects.filter((rect) => Math.max(rect[2], rect[3]) * view.zoom >= leastOutlined);
  for (const rect of large.length > mostOutlined ? [] : large) {
    const [x, y, width, height] = project(view, rect);
    context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Rect[]} rects
 * @param {number} gutter
 */
function drawGutters(context, view, rects, gutter) {
  const thickness = gutter * view.zoom;
  if (thickness < 0.5) return;
  context.strokeStyle = colors.pink;
  context.globalAlpha = 0.45;
  context.lineWidth = thickness;
  for (const rect of rects) {
    const [x, y, width, height] = project(view, rect);
    context.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
  }
}

const redraw = oncePerFrame(draw);
camera.addEventListener("move", redraw);
new ResizeObserver(draw).observe(canvas);
watch(["atlas", "sprite", "chosen", "marquee", "texture", "hovered", "found", "view", "map", "background", "outlines", "gutters", "pictures"], redraw);
