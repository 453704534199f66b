// What the build costs: in all, by bundle, by page and by sprite.

import { zoomOn } from "./camera.js";
import { byId, element, linkButton, oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { dependencyGraph } from "./graph.js";
import { memoryOf } from "./model.js";
import { thumbnail } from "./paint.js";
import { choose, chooseAtlas, state, update, watch } from "./state.js";

/** @import {Atlas, Cost} from "./model.js" */
/** @typedef {Node | string} Cell */

const mostSprites = 20;
const costHeadings = ["Area used", "File size", "Video memory"];

/** @type {(() => void)[]} Each renews a thumbnail, whose page may not have arrived at first. */
let renewals = [];

/**
 * @param {Iterable<Atlas>} atlases
 * @returns {Cost}
 */
function totalOf(atlases) {
  const sum = (/** @type {keyof Cost} */ key) => [...atlases].reduce((total, { cost }) => total + cost[key], 0);
  return { area: sum("area"), covered: sum("covered"), fileSize: sum("fileSize"), videoMemory: sum("videoMemory") };
}

/**
 * @param {string} text
 * @param {number} share
 */
function bar(text, share) {
  const filled = element("span", {});
  filled.style.width = `${100 * share}%`;
  return element("span", {}, text, element("span", { className: "bar" }, filled));
}

/** @param {Cost} cost */
function costCells({ covered, area, fileSize, videoMemory }) {
  return [area > 0 ? bar(format.percent(covered, area), covered / area) : "", format.bytes(fileSize), format.bytes(videoMemory)];
}

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Cell[][]} rows
 */
function table(title, headings, rows) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {Cell[]} */ cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return [element("h2", {}, title), element("table", { ariaLabel: title }, row("th", headings), ...rows.map((cells) => row("td", cells)))];
}

/** @param {Atlas[]} atlases */
function tiles(atlases) {
  const total = totalOf(atlases);
  const values = {
    "Sprites": atlases.reduce((n, { sprites }) => n + sprites.length, 0).toLocaleString("en"),
    "Area used": format.percent(total.covered, total.area),
    "File size": format.bytes(total.fileSize),
    "Video memory": format.bytes(total.videoMemory),
  };
  return element("div", { className: "tiles" }, ...Object.entries(values).map(([name, value]) =>
    element("div", {}, element("span", { className: "note" }, name), element("strong", {}, value))));
}

/** @param {Atlas} atlas */
function open(atlas) {
  update({ view: "pages" });
  chooseAtlas(atlas);
}

/** @param {Atlas[]} atlases */
function bundles(atlases) {
  if (atlases.length < 2) return [];
  const byName = new Map(atlases.map((atlas) => [atlas.name, atlas]));
  const rows = atlases.map((atlas) => {
    const loaded = new Set([atlas]);
    for (const { needs } of loaded) for (const need of needs) loaded.add(byName.get(need) ?? atlas);
    const needs = element("p", { className: "note" }, atlas.needs.length > 0 ? `needs ${atlas.needs.join(", ")}` : "");
    const name = element("div", {}, linkButton(atlas.name, () => open(atlas)), needs);
    return [name, atlas.sprites.length.toLocaleString("en"), ...costCells(atlas.cost), format.bytes(totalOf(loaded).videoMemory)];
  });
  const graph = atlases.some(({ needs }) => needs.length > 0) ? [element("h2", {}, "Which bundle needs which"), dependencyGraph(byName, open)] : [];
  return [...table("Bundles", ["Bundle", "Sprites", ...costHeadings, "With its needs"], rows), ...graph];
}

/** @param {Atlas[]} atlases */
function pages(atlases) {
  return table("Pages", ["Page", "Size", ...costHeadings], atlases.flatMap((atlas) => atlas.pages.map((page, i) => [
    linkButton(atlases.length > 1 ? `${atlas.name}, page ${i}` : `Page ${i}`, () => {
      open(atlas);
      zoomOn([...page.at, ...page.size]);
    }),
    format.size(page.size),
    ...costCells(page.cost),
  ])));
}

/** @param {Atlas[]} atlases */
function costliest(atlases) {
  const sprites = atlases.flatMap((atlas) => atlas.sprites.filter((sprite) => sprite.twins[0] === sprite));
  const top = sprites.sort((a, b) => memoryOf(b) - memoryOf(a)).slice(0, mostSprites);
  const { videoMemory } = totalOf(atlases);
  renewals = [];
  return table("Sprites that cost most", ["Sprite", "Packed size", "Share", "Video memory"], top.map((sprite) => {
    const name = element("div", { className: "named" }, thumbnail(sprite), linkButton(sprite.name, () => choose(sprite)));
    renewals.push(() => name.firstChild?.replaceWith(thumbnail(sprite)));
    const memory = memoryOf(sprite);
    return [name, format.size(sprite.kept), bar(format.percent(memory, videoMemory), memory / memoryOf(top[0])), format.bytes(memory)];
  }));
}

/** @type {unknown[]} What the view was last made from. */
let madeFrom = [];

// A game loads one scale, so the others are left out of the sums.
watch(["view", "build", "atlas"], () => {
  const scale = state.atlas?.scale;
  if (state.view !== "costs" || !state.build || (madeFrom[0] === state.build && madeFrom[1] === scale)) return;
  madeFrom = [state.build, scale];
  const atlases = state.build.atlases.filter((atlas) => atlas.scale === scale);
  byId("costs").replaceChildren(tiles(atlases), ...bundles(atlases), ...pages(atlases), ...costliest(atlases));
});

watch(["pictures", "map", "view"], oncePerFrame(() => {
  if (state.view === "costs") for (const renew of renewals) renew();
}));
