// Things on a stage that move by dragging or with the arrow keys.

import { arrows } from "./dom.js";

/** @import {Point} from "./model.js" */
/** @import {View} from "./paint.js" */

/**
 * @typedef {object} Movable All points are in pixels of art.
 * @property {() => View} view
 * @property {() => Point} at
 * @property {(to: Point, dragged: boolean) => void} move
 * @property {() => void} [finish]
 */

/**
 * @param {HTMLElement} handle
 * @param {Movable} movable
 */
export function makeMovable(handle, { view, at, move, finish }) {
  handle.onpointerdown = (down) => {
    if (down.button !== 0) return;
    const from = at();
    const scale = devicePixelRatio / view().zoom;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (dx !== 0 || dy !== 0) move([from[0] + dx * scale, from[1] + dy * scale], true);
    };
  };
  handle.addEventListener("lostpointercapture", () => {
    handle.onpointermove = null;
    finish?.();
  });
  handle.onkeydown = (event) => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [x, y] = at();
    const step = event.shiftKey ? 10 : 1;
    move([x + arrow[0] * step, y + arrow[1] * step], false);
  };
  handle.addEventListener("keyup", (event) => arrows[event.key] && finish?.());
  handle.onblur = () => finish?.();
}

/**
 * Puts a handle at a point of art. A coordinate that is left out stays as styled.
 * @param {HTMLElement} handle
 * @param {View} view
 * @param {(number | undefined)[]} point
 */
export function place(handle, { origin, zoom }, [x, y]) {
  if (x !== undefined) handle.style.left = `${(origin[0] + x * zoom) / devicePixelRatio}px`;
  if (y !== undefined) handle.style.top = `${(origin[1] + y * zoom) / devicePixelRatio}px`;
}

/**
 * @param {number} n
 * @param {number} least
 * @param {number} most
 */
export function clamp(n, least, most) {
  return Math.max(least, Math.min(n, most));
}
