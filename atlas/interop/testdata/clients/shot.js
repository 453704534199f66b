/**
 * One thing to draw; clients_test.go explains the kinds.
 * @typedef {object} Shot
 * @property {"sprite" | "pivot" | "panel" | "animation"} kind
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 * @property {number} time
 * @property {?{X: number, Y: number}} pivot
 */

/**
 * What to load and draw; clients_test.go explains the fields.
 * @typedef {object} Script
 * @property {string} engine
 * @property {Shot[]} shots
 * @property {number} pages
 * @property {boolean} premultiplied
 * @property {string[]} tags
 * @property {string} lacks
 * @property {string[]} scenes
 * @property {number} resolution
 */

/**
 * Returns what the names of each page's files start with.
 * @param {Script} script
 */
export function pageNames({ pages }) {
  return Array.from({ length: pages }, (_, page) => (page ? `game-${page}` : "game"));
}

/**
 * Throws unless the engine gives a shot the size of its source.
 * @param {Shot} shot
 * @param {{width: number, height: number}} drawn
 */
export function checkSize(shot, drawn) {
  if (drawn.width !== shot.w || drawn.height !== shot.h) {
    throw new Error(`${shot.name} is ${drawn.width}×${drawn.height}, want ${shot.w}×${shot.h}`);
  }
}
