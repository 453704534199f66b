// What the build costs: in all, by scene, by bundle, by page and by sprite.

import { zoomOn } from "./camera.js";
import { choose, chooseAtlas } from "./choice.js";
import { byId, element, linkButton, oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { areaOf, drawnArea, memoryOf, sum } from "./model.js";
import { thumbnail } from "./paint.js";
import { sceneRows } from "./scenes.js";
import { state, update, watch } from "./state.js";

/** @import {Atlas, Cost, Sprite} from "./model.js" */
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
  const total = (/** @type {keyof Cost} */ key) => sum(atlases, ({ cost }) => cost[key]);
  return { area: total("area"), covered: total("covered"), fileSize: total("fileSize"), videoMemory: total("videoMemory") };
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
  if (rows.length === 0) return [];
  const row = (/** @type {"th" | "td"} */ tag, /** @type {Cell[]} */ cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return [element("h2", {}, title), element("table", { ariaLabel: title }, row("th", headings), ...rows.map((cells) => row("td", cells)))];
}

/** @param {Atlas[]} atlases */
function tiles(atlases) {
  const total = totalOf(atlases);
  const values = {
    "Sprites": sum(atlases, ({ sprites }) => sprites.length).toLocaleString("en"),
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
  return table("Bundles", ["Bundle", "Sprites", ...costHeadings], atlases.map((atlas) =>
    [linkButton(atlas.name, () => open(atlas)), atlas.sprites.length.toLocaleString("en"), ...costCells(atlas.cost)]));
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

/**
 * Returns the stored sprites that measure most.
 * @param {Atlas[]} atlases
 * @param {(sprite: Sprite) => number} measure
 */
function greatest(atlases, measure) {
  const measured = atlases.flatMap(stored).map((sprite) => ({ sprite, amount: measure(sprite) }));
  return measured.filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount).slice(0, mostSprites);
}

/** @param {Atlas} atlas */
function stored({ sprites }) {
  return sprites.filter((sprite) => sprite.twins[0] === sprite);
}

/** @param {Sprite} sprite */
function named(sprite) {
  const cell = element("div", { className: "named" }, thumbnail(sprite), linkButton(sprite.name, () => choose(sprite)));
  renewals.push(() => cell.firstChild?.replaceWith(thumbnail(sprite)));
  return cell;
}

/** @param {Atlas[]} atlases */
function meshes(atlases) {
  const rows = atlases.filter(({ sprites }) => sprites.some(({ parts }) => parts.length > 1)).map((atlas) => {
    const sprites = stored(atlas);
    const whole = sum(sprites, ({ kept }) => areaOf(kept));
    const saving = (/** @type {number} */ area) => bar(format.percent(whole - area, whole), 1 - area / whole);
    return [atlas.name, sum(sprites, ({ parts }) => parts.length).toLocaleString("en"), saving(atlas.cost.covered), saving(sum(sprites, drawnArea))];
  });
  if (rows.length === 0) return [];
  const best = greatest(atlases, (sprite) => areaOf(sprite.kept) - drawnArea(sprite)).map(({ sprite, amount }) =>
    [named(sprite), String(sprite.parts.length), bar(format.percent(amount, areaOf(sprite.kept)), amount / areaOf(sprite.kept))]);
  return [
    ...table("What meshes saved over trimmed rectangles", ["Atlas", "Parts", "Less to store", "Less to draw"], rows),
    ...table("Meshes that saved most", ["Sprite", "Parts", "Less to draw"], best),
  ];
}

/** @param {Atlas[]} atlases */
function costliest(atlases) {
  const top = greatest(atlases, memoryOf);
  const { videoMemory } = totalOf(atlases);
  return table("Sprites that cost most", ["Sprite", "Packed size", "Share", "Video memory"], top.map(({ sprite, amount }) =>
    [named(sprite), format.size(sprite.kept), bar(format.percent(amount, videoMemory), amount / top[0].amount), format.bytes(amount)]));
}

// A game loads one variant, so the others are left out of the sums.
watch(["view", "variant"], () => {
  const { view, build, variant } = state;
  if (view !== "costs") return;
  renewals = [];
  byId("costs").replaceChildren();
  if (!build || !variant) return;
  const { atlases } = variant;
  byId("costs").append(
    tiles(atlases), ...table("Scenes", ["Scene", "Video memory", "Download", "What it loads"], sceneRows(build.scenes, atlases, open)),
    ...bundles(atlases), ...meshes(atlases), ...pages(atlases), ...costliest(atlases));
});

watch(["pictures", "map"], oncePerFrame(() => {
  if (state.view === "costs") for (const renew of renewals) renew();
}));
