// The frame rate, repeat and direction of the chosen animations.

import { byId } from "./dom.js";
import { fillCommon, onNumber } from "./field.js";
import * as format from "./format.js";
import { files, save } from "./history.js";
import { state, watch } from "./state.js";

/** @import {Animation} from "./model.js" */

const rateField = byId("fps", HTMLInputElement);
const repeatField = byId("repeat", HTMLInputElement);
const directionMenu = byId("direction", HTMLSelectElement);

/** Returns the animations that were chosen, or else all whose frames were, or else the one on show. */
function chosenAnimations() {
  const { chosen, animation, variant } = state;
  if (state.chosenAnimations.size > 0) return [...state.chosenAnimations];
  const whole = chosen.size > 1 ? (variant?.animations.filter(({ sprites }) => sprites.every((frame) => chosen.has(frame))) ?? []) : [];
  return whole.length > 0 || !animation ? whole : [animation];
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string} what
 */
function set(key, value, what) {
  save("edit", { key, value, animations: chosenAnimations().map(({ name }) => name) }, what);
}

/** @param {Animation} animation */
function rateOf({ frames }) {
  return frames.every(({ ms }) => ms === frames[0].ms) ? Number((1000 / frames[0].ms).toFixed(2)) : NaN;
}

function show() {
  const animations = chosenAnimations();
  byId("timing-group").hidden = animations.length === 0;
  if (animations.length === 0) return;
  const [first] = animations;
  fillCommon(rateField, animations, rateOf); // NaN differs even from itself, and so shows as mixed.
  fillCommon(repeatField, animations, ({ repeat }) => repeat);
  directionMenu.value = animations.every(({ direction }) => direction === first.direction) ? first.direction : "";
  // The tags of one file share its meta file.
  const tags = first.atlas.animations.filter(({ sprites }) => sprites[0].source && sprites[0].source === first.sprites[0].source);
  const alone = tags.length > 1 ? `of the ${tags.length} animations in this file` : `of ${first.name}`;
  byId("timing-note").textContent = `${animations.length > 1 ? `of ${format.count(animations.length, "animation")}` : alone} · repeat 0 loops`;
}

onNumber(rateField, (n) => set("fps", n, "the frame rate"));
onNumber(repeatField, (n) => set("repeat", Math.round(n), "the repeat"));
directionMenu.onchange = () => set("direction", directionMenu.value, "the direction");
// What was entered stays until the build that follows it, unless it was not saved.
files.addEventListener("refuse", show);
watch(["chosen", "animation", "builds"], show);
