// Choosing sprites and animations, and keeping the choice from build to build.

import { state, update } from "./state.js";

/** @import {Animation, Atlas, Build, Sprite, Variant} from "./model.js" */

/**
 * Chosen sprites that the last build lacked. One may be halfway through a move.
 * @type {Sprite[]}
 */
let missing = [];

/** @param {Sprite | undefined} sprite */
export function choose(sprite) {
  chooseMany(sprite ? [sprite] : []);
}

/**
 * @param {Sprite[]} sprites
 * @param {Sprite} [shown] The one for the inspector.
 */
export function chooseMany(sprites, shown = sprites[0]) {
  missing = [];
  update({ chosen: new Set(sprites), chosenAnimations: new Set(), ...showing(shown, state.animation?.name) });
}

/**
 * Chooses every frame of each.
 * @param {Animation[]} animations
 * @param {Animation} [shown]
 */
export function chooseAnimations(animations, shown = animations[0]) {
  missing = [];
  const chosen = new Set(animations.flatMap(({ sprites }) => sprites));
  update({ chosen, chosenAnimations: new Set(animations), ...showing(shown?.sprites[shown.cycle[0]], shown?.name, 0) });
}

/**
 * Adds a sprite to the choice, or takes it out.
 * @param {Sprite} sprite
 */
export function toggle(sprite) {
  if (state.chosen.has(sprite)) chooseMany([...state.chosen].filter((other) => other !== sprite));
  else chooseMany([...state.chosen, sprite], sprite);
}

/**
 * Shows one step of the animation's cycle. The choice stays if it holds that frame.
 * @param {number} step
 */
export function showStep(step) {
  const { animation, chosen } = state;
  if (!animation) return;
  const sprite = animation.sprites[animation.cycle[step]];
  update({ ...showing(sprite, animation.name, step), ...(chosen.has(sprite) ? {} : { chosen: new Set([sprite]), chosenAnimations: new Set() }) });
}

/** @param {Atlas} atlas */
export function chooseAtlas(atlas) {
  const variant = state.build?.variants.get(atlas.variant);
  if (variant && atlas.byName.has(state.sprite?.name ?? "")) {
    update(carriedOver(variant, atlas));
  } else {
    choose(undefined);
    update({ atlas, variant, hovered: undefined, map: 0 });
  }
}

/**
 * Swaps in a new build.
 * @param {Build | undefined} build
 * @param {string} revision
 */
export function show(build, revision) {
  const atlas = build && successor(build);
  const variant = atlas && build.variants.get(atlas.variant);
  if (!variant) choose(undefined);
  update({ build, revision, atlas, variant, ...(variant && carriedOver(variant, atlas)) });
}

/**
 * Returns the atlas of a new build that takes the place of the one on show.
 * @param {Build} build
 * @returns {Atlas | undefined}
 */
export function successor({ atlases }) {
  return atlases.find(({ name }) => name === state.atlas?.name) ?? atlases.find(({ variant }) => variant === state.atlas?.variant) ?? atlases[0];
}

/**
 * Returns the state that has the same things chosen in another variant.
 * @param {Variant} variant
 * @param {Atlas} atlas
 */
function carriedOver(variant, atlas) {
  const renamed = renamesIn(variant);
  /** @type {Map<Sprite, Sprite | undefined>} */
  const heirs = new Map([...state.chosen, ...missing].map((old) => [old, atlas.byName.get(old.name) ?? variant.byName.get(old.name) ?? renamed(old)]));
  missing = [...heirs.keys()].filter((old) => !heirs.get(old));
  const chosen = new Set([...heirs.values()].filter((heir) => heir !== undefined));
  const names = new Set([...state.chosenAnimations].map(({ name }) => name));
  const chosenAnimations = new Set(variant.animations.filter(({ name }) => names.has(name)));
  for (const { sprites } of chosenAnimations) for (const frame of sprites) chosen.add(frame);
  const [first] = chosen;
  const shown = showing((state.sprite && heirs.get(state.sprite)) ?? first, state.animation?.name, state.step, atlas);
  return { ...shown, variant, chosen, chosenAnimations, hovered: undefined };
}

/**
 * Returns a function that finds what a sprite has been renamed to: the newcomer
 * with its ID, or else one with its pixels. It gives each newcomer once.
 * @param {Variant} variant
 */
function renamesIn(variant) {
  /** @type {Map<string | number | undefined, Sprite[]>} */
  const newcomers = new Map();
  for (const sprite of variant.sprites) {
    if (state.variant?.byName.has(sprite.name)) continue;
    for (const key of [sprite.id, sprite.digest].filter(Boolean)) newcomers.set(key, newcomers.get(key) ?? []).get(key)?.push(sprite);
  }
  return (/** @type {Sprite} */ old) => {
    const alike = newcomers.get(old.id) ?? newcomers.get(old.digest) ?? [];
    // When a folder moves, equal pictures are told apart by the names that they keep.
    const ending = `/${old.name.split("/").at(-1)}`;
    return alike.splice(Math.max(alike.findIndex(({ name }) => `/${name}`.endsWith(ending)), 0), 1).at(0);
  };
}

/**
 * Returns the state that shows a sprite, with the named animation and step if they have it.
 * @param {Sprite | undefined} sprite
 * @param {string | undefined} animationName
 * @param {number} [wanted]
 * @param {Atlas} [fallback] What to show if there is no sprite.
 */
function showing(sprite, animationName, wanted = state.step, fallback = state.atlas) {
  const atlas = sprite?.atlas ?? fallback;
  const animation = sprite?.animations.find(({ name }) => name === animationName) ?? sprite?.animations[0];
  const shows = (/** @type {number} */ frame) => animation?.sprites[frame] === sprite;
  const step = !animation ? 0 : shows(animation.cycle[wanted]) ? wanted : animation.cycle.findIndex(shows);
  return { atlas, sprite, animation, step, map: Math.min(state.map, atlas?.companions.length ?? 0) };
}
