// Marks sets of sprites on the pages, at a cost that does not grow with their number.

import { element } from "./dom.js";
import { overlaps } from "./model.js";
import { clear, colors, outline, project } from "./paint.js";

/** @import {Page, Rect, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */
/** @typedef {{rects: Rect[], mask?: HTMLCanvasElement}} Places */

/** With more than this in sight, a picture of them all is drawn instead of each. */
const mostDrawn = 1500;
const maskSide = 2048;

const veil = element("canvas", {});

/** @type {WeakMap<Set<Sprite>, Map<Page, Places>>} */
const known = new WeakMap();

/**
 * @param {Set<Sprite>} sprites
 * @param {Page} page
 * @returns {Places}
 */
function placesOn(sprites, page) {
  const byPage = known.get(sprites) ?? new Map();
  if (!known.has(sprites)) {
    for (const { atlas, parts } of sprites) {
      for (const { page: index, rect } of parts) {
        if (!byPage.has(atlas.pages[index])) byPage.set(atlas.pages[index], { rects: [] });
        byPage.get(atlas.pages[index]).rects.push(rect);
      }
    }
    known.set(sprites, byPage);
  }
  return byPage.get(page) ?? { rects: [] };
}

/**
 * Fills the places of the sprites with amber, and returns those that it drew one by one.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view With its origin at the page's corner.
 * @param {Page} page
 * @param {Rect} seen
 * @param {Set<Sprite>} sprites
 * @param {number} reach How far around each to fill.
 */
function cover(context, view, page, seen, sprites, reach) {
  const places = placesOn(sprites, page);
  const rects = places.rects.filter((rect) => overlaps(rect, seen, reach));
  if (rects.length <= mostDrawn) {
    context.fillStyle = colors.amber;
    for (const [x, y, width, height] of rects) context.fillRect(...project(view, [x - reach, y - reach, width + 2 * reach, height + 2 * reach]));
    return rects;
  }
  if (!places.mask) {
    /** @type {View} */
    const small = { origin: [0, 0], zoom: Math.min(maskSide / Math.max(...page.size), 1) };
    const [, , width, height] = project(small, [0, 0, ...page.size]);
    const mask = clear(element("canvas", {}), [width, height]);
    mask.fillStyle = colors.amber;
    for (const rect of places.rects) mask.fillRect(...project(small, rect));
    places.mask = mask.canvas;
  }
  context.drawImage(places.mask, ...project(view, [0, 0, ...page.size]));
  return [];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view With its origin at the page's corner.
 * @param {Page} page
 * @param {Rect} seen
 * @param {Set<Sprite>} sprites
 */
export function tint(context, view, page, seen, sprites) {
  context.globalAlpha = 0.25;
  const rects = cover(context, view, page, seen, sprites, 0);
  context.globalAlpha = 1;
  for (const rect of rects) outline(context, project(view, rect), colors.amber);
}

/**
 * Dims all of a page but the sprites.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view With its origin at the page's corner.
 * @param {Page} page
 * @param {Rect} seen
 * @param {Set<Sprite>} sprites
 * @param {number} reach
 */
export function dimOthers(context, view, page, seen, sprites, reach) {
  const [x, y, width, height] = project(view, seen);
  if (width * height === 0) return;
  const holed = clear(veil, [width, height]);
  holed.globalCompositeOperation = "source-over";
  holed.fillStyle = `${colors.desk}c0`;
  holed.fillRect(0, 0, width, height);
  holed.globalCompositeOperation = "destination-out";
  cover(holed, { zoom: view.zoom, origin: [view.origin[0] - x, view.origin[1] - y] }, page, seen, sprites, reach);
  context.drawImage(veil, x, y);
}
