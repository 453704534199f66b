// A diagram of bundles, each to the left of those it needs.

import { element } from "./dom.js";
import * as format from "./format.js";

/** @import {Atlas, Point} from "./model.js" */

const node = { width: 170, height: 42, across: 320, down: 54 };
const margin = 16;
const mostLetters = 22;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Sorts bundles into columns by the longest chain of needs below each.
 * @param {Map<string, Atlas>} atlases
 */
function columnsOf(atlases) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  /** @type {(name: string) => number} */
  const depthOf = (name) => {
    const depth = depths.get(name) ?? 1 + Math.max(-1, ...(atlases.get(name)?.needs ?? []).map(depthOf));
    depths.set(name, depth);
    return depth;
  };
  /** @type {Atlas[][]} */
  const columns = [];
  for (const atlas of atlases.values()) (columns[depthOf(atlas.name)] ??= []).push(atlas);
  return columns.filter(Boolean).reverse();
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrow(from, to) {
  const [x1, y1, x2, y2] = [from[0] + node.width, from[1] + node.height / 2, to[0] - 2, to[1] + node.height / 2];
  const middle = (x1 + x2) / 2;
  return shape("path", { d: `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}m-6 -4l6 4l-6 4` });
}

/**
 * @param {Atlas} atlas
 * @param {Point} at
 */
function box({ name, sprites, cost }, [x, y]) {
  return shape("g", { transform: `translate(${x} ${y})` },
    shape("title", {}, name),
    shape("rect", { width: node.width, height: node.height, rx: 7 }),
    shape("text", { x: 10, y: 18 }, name.length > mostLetters ? `${name.slice(0, mostLetters - 1)}…` : name),
    shape("text", { x: 10, y: 33, class: "note" }, `${format.count(sprites.length, "sprite")} · ${format.bytes(cost.videoMemory)}`));
}

/**
 * @param {Map<string, Atlas>} atlases By name.
 * @param {(atlas: Atlas) => void} open
 */
export function dependencyGraph(atlases, open) {
  const columns = columnsOf(atlases);
  const tallest = Math.max(...columns.map((column) => column.length));
  /** @type {Map<string, Point>} */
  const places = new Map(columns.flatMap((column, x) => column.map(({ name }, y) =>
    [name, [margin + x * node.across, margin + (y + (tallest - column.length) / 2) * node.down]])));
  const placeOf = (/** @type {string} */ name) => places.get(name) ?? /** @type {Point} */ ([0, 0]);
  const edges = [...atlases.values()].flatMap(({ name, needs }) =>
    needs.map((need) => ({ ends: [name, need], path: arrow(placeOf(name), placeOf(need)) })));
  const picture = shape("svg", {
    width: 2 * margin + (columns.length - 1) * node.across + node.width,
    height: 2 * margin + (tallest - 1) * node.down + node.height,
    "aria-hidden": "true", // The table says the same.
  });
  for (const { path } of edges) picture.append(path);
  const light = (/** @type {string} */ name) => edges.forEach(({ ends, path }) => path.classList.toggle("lit", ends.includes(name)));
  for (const atlas of atlases.values()) {
    picture.append(Object.assign(box(atlas, placeOf(atlas.name)), {
      onclick: () => open(atlas),
      onpointerenter: () => light(atlas.name),
      onpointerleave: () => light(""),
    }));
  }
  return element("div", { id: "graph" }, picture);
}
