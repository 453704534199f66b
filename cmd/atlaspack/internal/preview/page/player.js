// Plays the chosen animation by the clock, in the order that the server gives.

import { byId, oncePerFrame } from "./dom.js";
import { valueOf } from "./edits.js";
import * as format from "./format.js";
import { clear, drawBackground, drawBoxes, drawSprite, fit, project } from "./paint.js";
import { state, update, watch } from "./state.js";

/** @import {Animation, Point, Rect, Sprite} from "./model.js" */

const canvas = byId("player-canvas", HTMLCanvasElement);
const menu = byId("animation", HTMLSelectElement);
const slider = byId("frame", HTMLInputElement);

/** The time at which each step of the cycle begins, and last the time of the whole. */
let starts = [0];
/** @type {Rect} What the frames cover, about their pivots. */
let bounds = [0, 0, 1, 1];
let name = "";
/** When the animation began, by performance.now. */
let began = 0;
/** @type {number | undefined} How far into the animation it is paused. */
let paused;
/** @type {number | undefined} */
let drawnFrame;

/**
 * Returns how many frames have gone by.
 * @param {Animation} animation
 */
function stepsTaken({ cycle }) {
  const time = paused ?? performance.now() - began;
  const period = starts[cycle.length];
  return Math.floor(time / period) * cycle.length + starts.findLastIndex((start) => start <= time % period);
}

/** @param {Animation} animation */
function hasEnded(animation) {
  return animation.steps > 0 && stepsTaken(animation) >= animation.steps;
}

/** @param {Animation} animation */
function currentFrame(animation) {
  const step = hasEnded(animation) ? animation.steps - 1 : stepsTaken(animation);
  return animation.cycle[step % animation.cycle.length];
}

/**
 * Returns where a frame's corner lies when its pivot is at 0, 0.
 * @param {Sprite} sprite
 * @returns {Point}
 */
function cornerOf(sprite) {
  const [x, y] = valueOf(sprite, "pivot") ?? [0, 0];
  return [-x * sprite.size[0], -y * sprite.size[1]];
}

/**
 * @param {Animation} animation
 * @returns {Rect}
 */
function boundsOf({ sprites }) {
  const [least, most] = [[Infinity, Infinity], [-Infinity, -Infinity]];
  for (const sprite of sprites) {
    cornerOf(sprite).forEach((corner, axis) => {
      least[axis] = Math.min(least[axis], corner + sprite.kept[axis]);
      most[axis] = Math.max(most[axis], corner + sprite.kept[axis] + sprite.kept[axis + 2]);
    });
  }
  return [least[0], least[1], most[0] - least[0], most[1] - least[1]];
}

/**
 * @param {Animation} animation
 * @param {number} frame
 */
function drawFrame(animation, frame) {
  const sprite = animation.sprites[frame];
  const context = clear(canvas);
  const view = fit(bounds, [canvas.width, canvas.height], 12, 8);
  const [x, y] = project(view, [...cornerOf(sprite), 0, 0]);
  drawBackground(context, [0, 0, canvas.width, canvas.height]);
  drawSprite(context, { zoom: view.zoom, origin: [x, y] }, sprite);
  if (state.outlines) drawBoxes(context, { zoom: view.zoom, origin: [x, y] }, sprite);
  slider.valueAsNumber = frame;
  byId("frame-label").textContent = `${frame + 1} / ${animation.frames.length} · ${format.duration(animation.frames[frame].ms)}`;
}

const tick = oncePerFrame(() => {
  const { animation } = state;
  if (!animation) return;
  const playing = paused === undefined && !hasEnded(animation);
  const frame = currentFrame(animation);
  if (frame !== drawnFrame) drawFrame(animation, (drawnFrame = frame));
  const action = playing ? "Pause" : hasEnded(animation) ? "Replay" : "Play";
  if (byId("play").textContent !== action) byId("play").textContent = action;
  if (playing) tick();
});

function redraw() {
  if (state.animation) bounds = boundsOf(state.animation);
  drawnFrame = undefined;
  tick();
}

export function playOrPause() {
  if (!state.animation) return;
  if (hasEnded(state.animation)) [began, paused] = [performance.now(), undefined];
  else if (paused === undefined) paused = performance.now() - began;
  else [began, paused] = [performance.now() - paused, undefined];
  tick();
}

/** @param {number} frame */
function pauseAt(frame) {
  if (!state.animation) return;
  paused = starts[state.animation.cycle.indexOf(frame)];
  tick();
}

/** @param {1 | -1} direction */
export function stepFrame(direction) {
  const { animation } = state;
  if (animation) pauseAt((currentFrame(animation) + direction + animation.frames.length) % animation.frames.length);
}

watch(["animation", "sprite"], () => {
  const { animation, sprite } = state;
  byId("player").hidden = !animation;
  // A rebuild renews the animation, which plays on.
  if (animation?.name !== name) [name, began, paused] = [animation?.name ?? "", performance.now(), undefined];
  if (!animation || !sprite) return;
  starts = [0];
  for (const frame of animation.cycle) starts.push(starts[starts.length - 1] + animation.frames[frame].ms);
  menu.replaceChildren(...sprite.animations.map((each) => new Option(each.name, undefined, false, each === animation)));
  menu.disabled = sprite.animations.length < 2;
  slider.max = String(animation.frames.length - 1);
  const ending = animation.steps > 0 ? `ends after ${format.count(animation.steps, "frame")}` : "loops";
  byId("timing").textContent = `${format.duration(starts[animation.cycle.length])} · ${animation.direction.replace("_", " ")} · ${ending}`;
});

watch(["list"], () => byId("player").classList.toggle("first", state.list === "animations"));
watch(["animation", "drafts", "map", "background", "outlines", "pictures"], redraw);
new ResizeObserver(redraw).observe(canvas);
menu.onchange = () => update({ animation: state.sprite?.animations[menu.selectedIndex] });
slider.oninput = () => pauseAt(slider.valueAsNumber);
byId("play").onclick = playOrPause;
