// Decoded pages, fetched when first drawn and freed when no longer wanted.

import { state, update, watch } from "./state.js";

/** @import {Atlas, Page} from "./model.js" */

/** How many pixels of other atlases than the one on show are kept. */
const sparePixels = 1 << 26;

/** @type {Map<string, {bitmap?: ImageBitmap, loaded: Promise<void>}>} */
const held = new Map();

/**
 * Returns a picture if it has arrived. If not, state.pictures changes when it does.
 * @param {string} key
 */
export function pictureOf(key) {
  return request(key).bitmap;
}

/**
 * Loads the pages that replace those already drawn, so that a rebuild does not flicker.
 * @param {Page[]} pages
 */
export async function preload(pages) {
  const drawn = state.atlas?.pages.map((page) => held.has(keyOf(page))) ?? [];
  await Promise.all(pages.filter((_, i) => drawn[i]).map((page) => request(keyOf(page)).loaded));
}

/**
 * Returns the key of a page's picture, or of the map on show.
 * @param {Page} page
 */
export function keyOf(page) {
  return page.pictures[state.map] ?? page.pictures[0];
}

/** @param {string} key */
function request(key) {
  const entry = held.get(key) ?? { loaded: load(key) };
  held.set(key, entry);
  return entry;
}

/** @param {string} key */
async function load(key) {
  try {
    const response = await fetch(`pictures/${key}`);
    // The atlas holds pixels as they are stored, whatever profile a file names.
    const bitmap = await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
    const entry = held.get(key);
    if (entry && !entry.bitmap) entry.bitmap = bitmap;
    else bitmap.close();
    update({ pictures: state.pictures + 1 });
  } catch {
    held.delete(key); // A newer build has replaced it, or the server has stopped.
  }
}

function freeUnwanted() {
  const keysOf = (/** @type {Atlas} */ { pages, textures }) =>
    [...pages, ...textures].flatMap(({ pictures }) => pictures).concat(pages.flatMap(({ exact }) => exact ?? []));
  const built = new Set(state.build?.atlases.flatMap(keysOf));
  const shown = new Set(state.atlas ? keysOf(state.atlas) : []);
  let spare = 0;
  for (const [key, { bitmap }] of [...held].reverse()) {
    if (shown.has(key)) continue;
    if (built.has(key) && (spare += bitmap ? bitmap.width * bitmap.height : 0) <= sparePixels) continue;
    bitmap?.close();
    held.delete(key);
  }
}

watch(["build", "atlas"], freeUnwanted);
