// Small helpers for elements. Text only ever enters the page as text nodes.

/** @import {Point} from "./model.js" */

/**
 * Returns the element of index.html that has the given ID.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function all(selector, type) {
  return /** @type {T[]} */ ([...document.querySelectorAll(selector)].filter((found) => found instanceof type));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function linkButton(text, onclick) {
  return element("button", { className: "link", onclick }, text);
}

/**
 * @param {HTMLElement} button
 * @param {boolean} pressed
 */
export function press(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/**
 * Returns a function that has draw called once before the next frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      draw();
    });
  };
}

/**
 * Returns where an event happened on a canvas, in device pixels.
 * @param {MouseEvent} event
 * @param {HTMLCanvasElement} canvas
 * @returns {Point}
 */
export function pointOn(event, canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

/**
 * Returns how much a turn of the wheel zooms by.
 * @param {WheelEvent} event
 */
export function wheelFactor(event) {
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
  // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
  const doublings = -pixels / (event.ctrlKey ? 60 : 200);
  return 2 ** Math.min(Math.max(doublings, -1), 1);
}

/**
 * Reports whether a click adds to the choice instead of replacing it.
 * @param {MouseEvent} event
 */
export function adds(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey;
}

/** @type {Record<string, Point | undefined>} */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
