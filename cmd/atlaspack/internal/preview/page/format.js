// Numbers, paths and faults as people read them.

import { state } from "./state.js";

/**
 * Returns "1 page" or "1,200 pages".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * Returns a size in the decimal units of the command line.
 * @param {number} n
 */
export function bytes(n) {
  if (n >= 1e9) return `${(n / 1e9).toFixed(2)} GB`;
  if (n >= 1e6) return `${(n / 1e6).toFixed(1)} MB`;
  if (n >= 1e3) return `${(n / 1e3).toFixed(1)} kB`;
  return `${Math.round(n)} B`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;
}

/** @param {number[]} sizeOrRect Ends with a width and a height. */
export function size(sizeOrRect) {
  return sizeOrRect.slice(-2).join(" × ");
}

/** @param {number} factor */
export function zoom(factor) {
  return `${Math.round(100 * factor)}%`;
}

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${Number(ms.toFixed(1))} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

/**
 * Names the first few items and counts the rest.
 * @param {string[]} items
 * @param {number} [total] How many there are, if items is cut short.
 */
export function some(items, total = items.length) {
  const most = 3;
  return total > most ? `${items.slice(0, most - 1).join(", ")} and ${(total - most + 1).toLocaleString("en")} more` : items.join(", ");
}

/**
 * Makes the paths in a text start at the open folder, where they lie near it.
 * @param {string} text
 */
export function withShortPaths(text) {
  const near = state.status?.near ?? [];
  return near.reduce((shorter, folder, up) => shorter.replaceAll(folder, `..${folder.at(-1)}`.repeat(up)), text);
}

/** @param {import("./state.js").Diagnostic[]} diagnostics */
export function lines(diagnostics) {
  return withShortPaths(diagnostics.map(({ file, line, text }) => [file, line && `line ${line}`, text].filter(Boolean).join(": ")).join("\n"));
}
