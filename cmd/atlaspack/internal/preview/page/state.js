// What the page is showing. Each part changes it with update and follows it with watch.

/** @import {Animation, Atlas, Build, Sprite} from "./model.js" */

/** @typedef {{file?: string, line?: number, key?: string, text: string}} Diagnostic */
/** @typedef {{revision: string, building: boolean, errors: Diagnostic[] | null, warnings: Diagnostic[] | null}} Status */

const settingsKey = "atlaspack.settings";

export const state = {
  build: /** @type {Build | undefined} */ (undefined),
  /** Names the content of the build. */
  revision: "",
  /** Undefined while the server is out of reach. */
  status: /** @type {Status | undefined} */ (undefined),
  atlas: /** @type {Atlas | undefined} */ (undefined),
  sprite: /** @type {Sprite | undefined} */ (undefined),
  animation: /** @type {Animation | undefined} */ (undefined),
  hovered: /** @type {Sprite | undefined} */ (undefined),
  /** The sprites that the search finds, if there is one. */
  found: /** @type {Set<Sprite> | undefined} */ (undefined),
  query: "",
  list: "sprites",
  view: "pages",
  /** 0 for the pages, or 1 and up for a companion map. */
  map: 0,
  /** "dark" or "light" for a checkerboard, or a colour. */
  background: "dark",
  outlines: true,
  gutters: false,
  /** Counts the pictures that have arrived. */
  pictures: 0,
  /** Counts the changes to unconfirmed edits. */
  drafts: 0,
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[], react: () => void}[]} */
const watchers = [];

/**
 * Calls react after each update that changes one of the keys.
 * @param {Key[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** @param {Partial<typeof state>} change */
export function update(change) {
  const before = { ...state };
  Object.assign(state, change);
  const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  for (const { react } of due) react();
}

/** Brings back the settings of the last visit, and runs every watcher once. */
export function begin() {
  try {
    Object.assign(state, JSON.parse(localStorage.getItem(settingsKey) ?? "{}"));
    watch(["background", "outlines", "gutters"], () => {
      localStorage.setItem(settingsKey, JSON.stringify(state, ["background", "outlines", "gutters"]));
    });
  } catch {
    // The browser keeps no settings for this site.
  }
  for (const { react } of watchers) react();
}

/**
 * Shows a sprite in the inspector, with one of its animations if it has any.
 * @param {Sprite | undefined} sprite
 * @param {Animation} [animation]
 */
export function choose(sprite, animation = state.animation) {
  update(choice(sprite?.atlas ?? state.atlas, sprite, animation?.name));
}

/** @param {Atlas} atlas */
export function chooseAtlas(atlas) {
  update(carryOver(atlas));
}

/**
 * Swaps in a new build, keeping whatever was chosen by its name.
 * @param {Build} build
 * @param {string} revision
 */
export function show(build, revision) {
  update({ build, revision, ...carryOver(successor(build)) });
}

/** Reports whether the server has a build that is not yet on show. */
export function isBehind() {
  return Boolean(state.status?.revision) && state.status?.revision !== state.revision;
}

/**
 * Returns the atlas of a new build that takes the place of the one on show.
 * @param {Build} build
 */
export function successor({ atlases }) {
  const same = atlases.find((atlas) => atlas.name === state.atlas?.name);
  const name = state.sprite?.name ?? "";
  // The chosen sprite may have moved to another bundle.
  const holder = [same, ...atlases].find((atlas) => atlas?.byName.has(name));
  return holder ?? same ?? atlases.find((atlas) => atlas.pages.length > 0) ?? atlases[0];
}

/** @param {Atlas} atlas */
function carryOver(atlas) {
  return { ...choice(atlas, atlas.byName.get(state.sprite?.name ?? ""), state.animation?.name), hovered: undefined };
}

/**
 * @param {Atlas | undefined} atlas
 * @param {Sprite | undefined} sprite
 * @param {string | undefined} animationName
 */
function choice(atlas, sprite, animationName) {
  const animation = sprite?.animations.find(({ name }) => name === animationName) ?? sprite?.animations[0];
  return { atlas, sprite, animation, map: Math.min(state.map, atlas?.companions.length ?? 0) };
}
