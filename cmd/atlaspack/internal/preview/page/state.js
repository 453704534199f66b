// What the page is showing. Each part changes it with update and follows it with watch.

/** @import {Animation, Atlas, Build, Rect, Sprite, Variant} from "./model.js" */

/** @typedef {{file?: string, line?: number, key?: string, text: string}} Diagnostic */
/** @typedef {{written: string[], removed: string[], count: number}} FileList */

/**
 * @typedef {object} Status As in status.go.
 * @property {number} opened
 * @property {string} title
 * @property {boolean} readOnly
 * @property {string[] | null} near
 * @property {{name: string, imported: boolean}[] | null} importable
 * @property {string} revision
 * @property {number} builds
 * @property {boolean} building
 * @property {string} progress
 * @property {Diagnostic[] | null} errors
 * @property {Diagnostic[] | null} warnings
 * @property {FileList | null} pending
 * @property {Diagnostic[] | null} obstacles
 * @property {FileList | null} published
 * @property {number} publications
 * @property {boolean} onEachSave
 */

const settingsKey = "atlaspack.settings";

export const state = {
  build: /** @type {Build | undefined} */ (undefined),
  /** Names the content of the build. */
  revision: "",
  /** What the server last said. */
  status: /** @type {Status | undefined} */ (undefined),
  /** These two are copies of the status's, to be watched alone. */
  opened: 0,
  builds: 0,
  /** True while the server is out of reach. */
  lost: false,
  atlas: /** @type {Atlas | undefined} */ (undefined),
  /** The atlases that are loaded with the one on show. */
  variant: /** @type {Variant | undefined} */ (undefined),
  /** The sprites that an edit changes. */
  chosen: /** @type {Set<Sprite>} */ (new Set()),
  /** The animations that they were chosen as, if any. */
  chosenAnimations: /** @type {Set<Animation>} */ (new Set()),
  /** The one of them that the inspector shows, an animation of it, and its place in that one's cycle. */
  sprite: /** @type {Sprite | undefined} */ (undefined),
  animation: /** @type {Animation | undefined} */ (undefined),
  step: 0,
  /** The area being swept out on the pages. */
  marquee: /** @type {Rect | undefined} */ (undefined),
  hovered: /** @type {Sprite | undefined} */ (undefined),
  /** The sprites that the search finds, if there is one. */
  found: /** @type {Set<Sprite> | undefined} */ (undefined),
  query: "",
  list: "sprites",
  view: "pages",
  panel: "inspector",
  /** Which of the atlas's textures is compared with the source. */
  texture: "",
  ghosts: true,
  /** 0 for the pages, or 1 and up for a companion map. */
  map: 0,
  /** "dark" or "light" for a checkerboard, or a colour. */
  background: "dark",
  outlines: true,
  gutters: false,
  /** Counts the pictures that have arrived. */
  pictures: 0,
  /** Counts the changes to what marksOf returns. */
  marks: 0,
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

/** Reports whether the server has a build that is not yet on show. */
export function isBehind() {
  return Boolean(state.status?.revision) && state.status?.revision !== state.revision;
}

/** Reports whether the build failed only as a TexturePacker project's art all lies outside its folder. */
export function awaitsImport() {
  const { status, build } = state;
  return !build && Boolean(status?.importable) && (status?.errors ?? []).every(({ file }) => !file);
}

/** Reports whether the art's files can be changed now. */
export function canEdit() {
  return state.opened > 0 && !state.lost && !state.status?.readOnly;
}

/** Reports whether the view is one of the two that show the pages. */
export function showsPages() {
  return state.view === "pages" || state.view === "quality";
}
