// The sprite on its canvas, with its neighbouring frames as ghosts. The stage is
// small in the inspector, and fills the window in the Sprite view.

import { byId, element, oncePerFrame, pointOn, wheelFactor } from "./dom.js";
import * as format from "./format.js";
import { clamp } from "./handle.js";
import { marksOf } from "./marks.js";
import { clear, colors, drawBackground, drawBoxes, drawInSource, fit, outline, project, sizeOf, unproject } from "./paint.js";
import { state, watch } from "./state.js";

/** @import {Point, Sprite} from "./model.js" */
/** @import {View} from "./paint.js" */

const mostZoom = 64;

export const canvas = byId("editor-canvas", HTMLCanvasElement);
const ghostCanvas = element("canvas", {});

/** Dispatches "draw" after each drawing, for the handles to follow. */
export const stage = new EventTarget();

/**
 * The view that the user set. Without one, the sprite is kept fitted.
 * @type {View | undefined}
 */
let held;

/** @returns {Point} In source pixels. */
export function canvasSize() {
  return state.sprite ? marksOf(state.sprite).size : [1, 1];
}

/** Returns the view of the source's pixels. */
export function view() {
  return held ?? fit([0, 0, ...canvasSize()], sizeOf(canvas), state.view === "sprite" ? 48 : 14);
}

/** @param {Sprite} sprite */
export function pivotPoint(sprite) {
  const { pivot, size } = marksOf(sprite);
  return /** @type {Point} */ (size.map((side, axis) => side * (pivot?.[axis] ?? 0)));
}

/**
 * Draws the frame so many steps away, with its pivot on that of the sprite on show.
 * @param {CanvasRenderingContext2D} context
 * @param {Sprite} shown
 * @param {number} by
 * @param {string} color
 */
function drawGhost(context, shown, by, color) {
  const { animation, step } = state;
  const ghost = animation?.sprites[animation.cycle.at((step + by) % animation.cycle.length) ?? 0];
  if (!ghost || ghost === shown) return;
  const [from, to] = [pivotPoint(ghost), pivotPoint(shown)];
  const [x, y] = project(view(), [to[0] - from[0], to[1] - from[1], 0, 0]);
  /** @type {View} */
  const at = { zoom: view().zoom, origin: [x, y] };
  const tinted = clear(ghostCanvas, [canvas.width, canvas.height]);
  drawInSource(tinted, at, ghost, marksOf(ghost).size);
  tinted.save();
  tinted.globalCompositeOperation = "source-atop";
  tinted.fillStyle = `${color}b0`;
  tinted.fillRect(0, 0, canvas.width, canvas.height);
  tinted.restore();
  for (const { rect } of marksOf(ghost).boxes) outline(tinted, project(at, rect), color, 2);
  context.globalAlpha = 0.35;
  context.drawImage(ghostCanvas, 0, 0);
  context.globalAlpha = 1;
}

function draw() {
  const { sprite } = state;
  if (!sprite || sizeOf(canvas).includes(0)) return;
  const context = clear(canvas);
  const at = view();
  const { size, boxes } = marksOf(sprite);
  drawBackground(context, project(at, [0, 0, ...size]));
  if (state.view === "sprite" && state.ghosts) {
    drawGhost(context, sprite, -1, colors.red);
    drawGhost(context, sprite, 1, colors.blue);
  }
  const scaled = drawInSource(context, at, sprite, size);
  if (state.outlines) {
    const meshed = sprite.parts.length > 1;
    for (const rect of meshed ? sprite.parts.map(({ area }) => area) : [sprite.kept]) {
      outline(context, project(scaled, rect), `${colors.blue}${meshed ? "c0" : "80"}`, meshed ? 1 : -1);
    }
  }
  drawBoxes(context, at, boxes);
  byId("editor-zoom").textContent = format.zoom(at.zoom);
  stage.dispatchEvent(new Event("draw"));
}

/** @param {View | undefined} to */
export function setView(to) {
  held = to;
  draw();
}

/**
 * @param {number} factor
 * @param {Point} [about] The point of the canvas that stays still.
 */
export function zoomStage(factor, about = [canvas.width / 2, canvas.height / 2]) {
  const [x, y] = unproject(view(), about);
  const wanted = clamp(view().zoom * factor, 1 / mostZoom, mostZoom);
  const zoom = wanted < 1 ? wanted : factor > 1 ? Math.ceil(wanted) : Math.floor(wanted);
  setView({ zoom, origin: [about[0] - x * zoom, about[1] - y * zoom] });
}

byId("stage").addEventListener("wheel", (event) => {
  if (state.view !== "sprite") return; // The inspector scrolls.
  event.preventDefault();
  zoomStage(wheelFactor(event), pointOn(event, canvas));
}, { passive: false });

let fittedFor = "";

// The view holds from frame to frame, and from build to build.
watch(["sprite", "view"], () => {
  const subject = `${state.view} ${state.animation?.name ?? state.sprite?.name}`;
  if (subject !== fittedFor) held = undefined;
  fittedFor = subject;
});
watch(["view"], () => byId(state.view === "sprite" ? "large-stage" : "small-stage").append(byId("stage")));
new ResizeObserver(draw).observe(canvas);
watch(["sprite", "step", "marks", "lost"], draw);
watch(["map", "background", "outlines", "ghosts", "pictures"], oncePerFrame(draw));
