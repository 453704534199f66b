// Plays the chosen animation by the clock, in the order that the server gives.

import { chooseAnimations, showStep } from "./choice.js";
import { byId, element, oncePerFrame, press } from "./dom.js";
import { pivotPoint } from "./editor.js";
import * as format from "./format.js";
import { marksOf } from "./marks.js";
import { clear, drawBackground, drawBoxes, drawInSource, fit, project, thumbnail } from "./paint.js";
import { state, watch } from "./state.js";

/** @import {Animation, Rect} from "./model.js" */

/** How many frames the strip shows on each side of the one on show. */
const stripReach = 12;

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
let drawnStep;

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
function currentStep(animation) {
  return (hasEnded(animation) ? animation.steps - 1 : stepsTaken(animation)) % animation.cycle.length;
}

/**
 * @param {Animation} animation
 * @returns {Rect} In source pixels.
 */
function boundsOf({ sprites }) {
  const [least, most] = [[Infinity, Infinity], [-Infinity, -Infinity]];
  for (const sprite of sprites) {
    pivotPoint(sprite).forEach((pivot, axis) => {
      least[axis] = Math.min(least[axis], sprite.kept[axis] / sprite.atlas.scale - pivot);
      most[axis] = Math.max(most[axis], (sprite.kept[axis] + sprite.kept[axis + 2]) / sprite.atlas.scale - pivot);
    });
  }
  return [least[0], least[1], most[0] - least[0], most[1] - least[1]];
}

/**
 * @param {Animation} animation
 * @param {number} step
 */
function drawStep(animation, step) {
  const frame = animation.cycle[step];
  const sprite = animation.sprites[frame];
  const { size, boxes } = marksOf(sprite);
  const context = clear(canvas);
  const view = fit(bounds, [canvas.width, canvas.height], 12, 8);
  const [pivotX, pivotY] = pivotPoint(sprite);
  const [x, y] = project(view, [-pivotX, -pivotY, 0, 0]);
  drawBackground(context, [0, 0, canvas.width, canvas.height]);
  drawInSource(context, { zoom: view.zoom, origin: [x, y] }, sprite, size);
  if (state.outlines) drawBoxes(context, { zoom: view.zoom, origin: [x, y] }, boxes);
  slider.valueAsNumber = step;
  byId("frame-label").textContent = `${frame + 1} / ${animation.frames.length} · ${format.duration(animation.frames[frame].ms)}`;
}

/** Lists the frames under the large stage, in the order that they play. */
function drawStrip() {
  const { animation, step, view } = state;
  byId("strip").hidden = !animation;
  if (!animation || view !== "sprite") return;
  const first = Math.max(Math.min(step - stripReach, animation.cycle.length - 2 * stripReach), 0);
  byId("strip").replaceChildren(...animation.cycle.slice(first, first + 2 * stripReach).map((frame, i) => {
    const sprite = animation.sprites[frame];
    const button = element("button", { title: sprite.name, tabIndex: -1, onclick: () => pauseAt(first + i) }, thumbnail(sprite, 48), String(frame + 1));
    button.classList.toggle("boxed", marksOf(sprite).boxes.length > 0);
    press(button, first + i === step);
    return button;
  }));
  byId("strip").children[step - first]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const tick = oncePerFrame(() => {
  const { animation } = state;
  if (!animation) return;
  const playing = paused === undefined && !hasEnded(animation);
  const step = currentStep(animation);
  if (step !== drawnStep) drawStep(animation, (drawnStep = step));
  const action = playing ? "Pause" : hasEnded(animation) ? "Replay" : "Play";
  if (byId("play").textContent !== action) byId("play").textContent = action;
  if (playing) tick();
});

function redraw() {
  if (state.animation) bounds = boundsOf(state.animation);
  drawnStep = undefined;
  tick();
}

export function playOrPause() {
  if (!state.animation) return;
  if (hasEnded(state.animation)) [began, paused] = [performance.now(), undefined];
  else if (paused === undefined) pauseAt(currentStep(state.animation));
  else [began, paused] = [performance.now() - paused, undefined];
  tick();
}

/** @param {number} step */
function pauseAt(step) {
  paused = starts[step];
  showStep(step);
  tick();
}

/** @param {1 | -1} direction */
export function stepFrame(direction) {
  const steps = state.animation?.cycle.length;
  if (steps) pauseAt((state.step + direction + steps) % steps);
}

watch(["animation", "sprite"], () => {
  const { animation, sprite } = state;
  byId("player").hidden = !animation;
  // A rebuild renews the animation, which plays on.
  if (animation?.name !== name) [name, began, paused] = [animation?.name ?? "", performance.now(), undefined];
  if (!animation || !sprite) return;
  starts = [0];
  for (const frame of animation.cycle) starts.push(starts[starts.length - 1] + animation.frames[frame].ms);
  if (paused !== undefined) paused = starts[state.step];
  menu.replaceChildren(...sprite.animations.map((each) => new Option(each.name, undefined, false, each === animation)));
  menu.disabled = sprite.animations.length < 2;
  slider.max = String(animation.cycle.length - 1);
  const ending = animation.steps > 0 ? `ends after ${format.count(animation.steps, "frame")}` : "loops";
  byId("timing").textContent = `${format.duration(starts[animation.cycle.length])} · ${animation.direction.replace("_", " ")} · ${ending}`;
});

watch(["list", "view"], () => byId("player").classList.toggle("first", state.list === "animations" || state.view === "sprite"));
watch(["animation", "marks", "map", "background", "outlines", "pictures"], redraw);
watch(["animation", "step", "view", "marks", "map", "pictures"], oncePerFrame(drawStrip));
new ResizeObserver(redraw).observe(canvas);
menu.onchange = () => state.sprite && chooseAnimations([state.sprite.animations[menu.selectedIndex]]);
slider.oninput = () => pauseAt(slider.valueAsNumber);
byId("play").onclick = playOrPause;
