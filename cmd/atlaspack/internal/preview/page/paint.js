// Drawing that every canvas shares. Canvases work in device pixels, so that art stays crisp.

import { element } from "./dom.js";
import { flipX, flipY, transpose } from "./model.js";
import { keyOf, pictureOf } from "./pictures.js";
import { state } from "./state.js";

/** @import {Box, Point, Rect, Sprite} from "./model.js" */

/**
 * Maps art to a canvas: a point p lands at origin + p × zoom.
 * @typedef {{origin: Point, zoom: number}} View
 */

const styles = getComputedStyle(document.documentElement);

/** The style sheet's colours. */
export const colors = Object.fromEntries(
  ["amber", "blue", "pink", "red", "desk", "dim", "text"].map((name) => [name, styles.getPropertyValue(`--${name}`)]),
);

/**
 * Returns the size of a canvas on screen.
 * @param {HTMLCanvasElement} canvas
 * @returns {Point}
 */
export function sizeOf(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
}

/**
 * Clears a canvas and gives it a pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 * @param {Point} [size]
 */
export function clear(canvas, [width, height] = sizeOf(canvas)) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * Returns the view that centres an area, at a whole zoom unless it must shrink.
 * @param {Rect} area
 * @param {Point} size Of the canvas.
 * @param {number} margin In CSS pixels.
 * @param {number} [mostZoom]
 * @returns {View}
 */
export function fit([x, y, width, height], size, margin, mostZoom = 32) {
  const room = size.map((side) => Math.max(side - 2 * margin * devicePixelRatio, 1));
  const exact = Math.min(room[0] / width, room[1] / height, mostZoom * devicePixelRatio);
  const zoom = exact < 1 ? exact : Math.floor(exact);
  return { zoom, origin: [Math.round(size[0] / 2 - (x + width / 2) * zoom), Math.round(size[1] / 2 - (y + height / 2) * zoom)] };
}

/**
 * Returns where a rectangle of art lies on the canvas, in whole pixels.
 * @param {View} view
 * @param {Rect} rect
 * @returns {Rect}
 */
export function project({ origin, zoom }, rect) {
  const left = Math.round(origin[0] + rect[0] * zoom);
  const top = Math.round(origin[1] + rect[1] * zoom);
  return [left, top, Math.round(origin[0] + (rect[0] + rect[2]) * zoom) - left, Math.round(origin[1] + (rect[1] + rect[3]) * zoom) - top];
}

/**
 * Returns the point of art at a point of the canvas.
 * @param {View} view
 * @param {Point} point
 * @returns {Point}
 */
export function unproject({ origin, zoom }, [x, y]) {
  return [(x - origin[0]) / zoom, (y - origin[1]) / zoom];
}

/**
 * Keeps enlarged pixels square, and averages shrunken ones.
 * @param {CanvasRenderingContext2D} context
 * @param {number} zoom
 */
export function setFilter(context, zoom) {
  context.imageSmoothingEnabled = zoom < 1;
  context.imageSmoothingQuality = "medium";
}

/**
 * Draws a sprite upright, with its canvas's corner at the view's origin.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sprite} sprite
 */
export function drawSprite(context, view, { atlas, parts }) {
  setFilter(context, view.zoom);
  for (const { page, rect, area, orientation } of parts) {
    const picture = pictureOf(keyOf(atlas.pages[page]));
    if (!picture) continue;
    // The texels are drawn on a unit square, which is laid over the part's area.
    const [x, y, width, height] = project(view, area);
    const [left, across] = orientation & flipX ? [x + width, -width] : [x, width];
    const [top, down] = orientation & flipY ? [y + height, -height] : [y, height];
    if (orientation & transpose) context.setTransform(0, down, across, 0, left, top);
    else context.setTransform(across, 0, 0, down, left, top);
    context.drawImage(picture, ...rect, 0, 0, 1, 1);
  }
  context.resetTransform();
}

/**
 * Is drawSprite for a view of the source's pixels. It returns the view of the sprite's own.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sprite} sprite
 * @param {Point} sourceSize
 */
export function drawInSource(context, { origin, zoom }, sprite, sourceSize) {
  const scaled = { origin, zoom: (zoom * sourceSize[0]) / sprite.size[0] };
  drawSprite(context, scaled, sprite);
  return scaled;
}

/**
 * Draws a line just inside a rectangle of the canvas, or around it if width is negative.
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} rect
 * @param {string} color
 * @param {number} [width] In CSS pixels.
 */
export function outline(context, [x, y, across, down], color, width = 1) {
  const inset = Math.round(width * devicePixelRatio);
  context.strokeStyle = color;
  context.lineWidth = Math.abs(inset);
  context.strokeRect(x + inset / 2, y + inset / 2, across - inset, down - inset);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view Of the source's pixels.
 * @param {Box[]} boxes
 */
export function drawBoxes(context, view, boxes) {
  for (const box of boxes) {
    const rect = project(view, box.rect);
    outline(context, rect, colors.desk, -1);
    outline(context, rect, colors.desk, 3);
    outline(context, rect, colors.amber, 2);
    label(context, box.name, rect, colors.amber);
  }
}

/**
 * Writes just above a rectangle of the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Rect} rect
 * @param {string} color
 */
export function label(context, text, [x, y], color) {
  context.font = `${12 * devicePixelRatio}px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(context, { fillStyle: color, strokeStyle: colors.desk, lineWidth: 3 * devicePixelRatio, lineJoin: "round" });
  context.strokeText(text, x, y - 6 * devicePixelRatio);
  context.lineJoin = "miter";
  context.fillText(text, x, y - 6 * devicePixelRatio);
}

/** @type {Record<string, CanvasPattern | undefined>} */
const checkerboards = { dark: checkerboard("#2b2d34", "#34373f"), light: checkerboard("#ffffff", "#d9d9de") };

/**
 * Fills a rectangle of the canvas with the chosen background.
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} rect
 */
export function drawBackground(context, rect) {
  const pattern = checkerboards[state.background];
  pattern?.setTransform({ e: rect[0], f: rect[1] });
  context.fillStyle = pattern ?? state.background;
  context.imageSmoothingEnabled = false;
  context.fillRect(...rect);
}

/**
 * @param {string} even
 * @param {string} odd
 */
function checkerboard(even, odd) {
  const side = Math.round(8 * devicePixelRatio);
  const context = clear(element("canvas", {}), [2 * side, 2 * side]);
  context.fillStyle = even;
  context.fillRect(0, 0, 2 * side, 2 * side);
  context.fillStyle = odd;
  context.fillRect(side, 0, side, side);
  context.fillRect(0, side, side, side);
  return context.createPattern(context.canvas, "repeat") ?? undefined;
}

/**
 * Returns a small picture of a sprite's art.
 * @param {Sprite} sprite
 */
export function thumbnail(sprite, cssSide = 32) {
  const side = Math.round(cssSide * devicePixelRatio);
  const context = clear(element("canvas", { className: "thumbnail" }), [side, side]);
  context.canvas.style.width = context.canvas.style.height = `${cssSide}px`;
  drawSprite(context, fit(sprite.kept, [side, side], 2), sprite);
  return context.canvas;
}
