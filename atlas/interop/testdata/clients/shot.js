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
 */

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
