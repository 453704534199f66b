// The build as the server describes it, with links added between its parts.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {{name: string, rect: Rect}} Box */
/** @typedef {{area: number, covered: number, fileSize: number, videoMemory: number}} Cost */

/**
 * @typedef {object} Part
 * @property {number} page
 * @property {Rect} rect On the page.
 * @property {Rect} area On the canvas.
 * @property {number} orientation The sum of flipX, flipY and transpose, as they were applied to lay it on the page.
 */

export const [flipX, flipY, transpose] = [1, 2, 4];

/**
 * @typedef {object} Sprite
 * @property {string} name
 * @property {string} [id]
 * @property {string} [source]
 * @property {number} [digest] Of its pixels.
 * @property {Part[]} parts A plain sprite has one.
 * @property {Rect} kept The part of the canvas that trimming left.
 * @property {Point} size Of the canvas.
 * @property {Point} [unscaled] The size of its source, in a scaled atlas.
 * @property {number[]} [pivot] In fractions of the canvas.
 * @property {number[]} [borders] Left, top, right and bottom.
 * @property {Box[]} [boxes] In source pixels.
 * @property {Atlas} atlas
 * @property {Sprite[]} twins Every sprite with these rectangles, this one included.
 * @property {Animation[]} animations
 * @property {string} folded The name as a search sees it.
 */

/**
 * @typedef {object} Animation
 * @property {string} name
 * @property {string} direction
 * @property {number} repeat
 * @property {{sprite: string, ms: number}[]} frames
 * @property {number[]} cycle The frames of one loop, in playing order.
 * @property {number} steps How many frames show before the end, or 0 for no end.
 * @property {Atlas} atlas
 * @property {Sprite[]} sprites One for each frame.
 * @property {string} folded
 */

/**
 * @typedef {object} Page
 * @property {Point} size
 * @property {string[]} pictures Keys of the page and its companion maps.
 * @property {string} [exact] The key of the page as it was before it was encoded.
 * @property {Cost} cost
 * @property {{rect: Rect, sprite: Sprite}[]} places Each rectangle, with the first sprite that shows it.
 * @property {Point} at Its place among the other pages on screen.
 */

/**
 * @typedef {object} Atlas
 * @property {string} name
 * @property {string} variant The same for the atlases that a game loads together.
 * @property {Texture[]} textures None for plain PNG.
 * @property {number} scale
 * @property {number} gutter
 * @property {string[]} companions
 * @property {Cost} cost
 * @property {Page[]} pages
 * @property {Sprite[]} sprites
 * @property {Animation[]} animations
 * @property {Map<string, Sprite>} byName
 * @property {Rect} bounds Of all its pages on screen.
 */

/**
 * @typedef {object} Texture
 * @property {string} texture
 * @property {number} bytes
 * @property {number} png_bytes
 * @property {number} video_memory
 * @property {number} [decibels]
 * @property {{sprite: string, decibels: number}[]} [losses] The worst first.
 * @property {string[]} pictures A key for each page.
 */

/** @typedef {{name: string, bundles: string[] | null, video_memory: number}} Scene */
/** @typedef {{atlases: Atlas[], sprites: Sprite[], animations: Animation[], byName: Map<string, Sprite>}} Variant */
/** @typedef {{atlases: Atlas[], scenes: Scene[], variants: Map<string, Variant>}} Build */

/**
 * Fills in the fields that the server leaves to the page.
 * @param {Build} build
 */
export async function link(build) {
  for (const atlas of build.atlases) {
    await linkSprites(atlas);
    linkAnimations(atlas);
    arrangePages(atlas);
  }
  const names = new Set(build.atlases.map(({ variant }) => variant));
  build.variants = new Map([...names].map((name) => [name, join(build.atlases.filter(({ variant }) => variant === name))]));
  return build;
}

/** How many are linked before the page has a turn to draw and to answer its user. */
const spritesAtOnce = 3000;

const naturally = new Intl.Collator("en", { numeric: true });

/**
 * @param {Atlas[]} atlases
 * @returns {Variant}
 */
function join(atlases) {
  if (atlases.length === 1) return { ...atlases[0], atlases };
  const inOrder = (/** @type {{name: string}} */ a, /** @type {{name: string}} */ b) => naturally.compare(a.name, b.name);
  const sprites = atlases.flatMap((atlas) => atlas.sprites).sort(inOrder);
  const animations = atlases.flatMap((atlas) => atlas.animations).sort(inOrder);
  return { atlases, sprites, animations, byName: new Map(sprites.map((sprite) => [sprite.name, sprite])) };
}

/** @param {Atlas} atlas */
async function linkSprites(atlas) {
  /** @type {Map<string, Sprite[]>} */
  const twinsAt = new Map();
  const taken = new Set();
  atlas.byName = new Map();
  for (const page of atlas.pages) page.places = [];
  for (const sprite of atlas.sprites) {
    if (atlas.byName.size % spritesAtOnce === spritesAtOnce - 1) await new Promise((resume) => setTimeout(resume));
    const keys = sprite.parts.map(({ page, rect }) => `${page} ${rect[0]} ${rect[1]} ${rect[2]} ${rect[3]}`);
    const key = keys.length === 1 ? keys[0] : keys.join();
    sprite.twins = twinsAt.get(key) ?? [];
    sprite.twins.push(sprite);
    twinsAt.set(key, sprite.twins);
    sprite.parts.forEach(({ page, rect }, i) => {
      if (!taken.has(keys[i])) atlas.pages[page].places.push({ rect, sprite });
      taken.add(keys[i]);
    });
    sprite.atlas = atlas;
    sprite.animations = [];
    sprite.folded = fold(sprite.name);
    atlas.byName.set(sprite.name, sprite);
  }
}

/** @param {Atlas} atlas */
function linkAnimations(atlas) {
  for (const animation of atlas.animations) {
    const sprites = animation.frames.flatMap((frame) => atlas.byName.get(frame.sprite) ?? []);
    Object.assign(animation, { atlas, sprites, folded: fold(animation.name) });
    for (const sprite of new Set(sprites)) sprite.animations.push(animation);
  }
}

/**
 * Sets the pages out in rows that make a roughly square whole.
 * @param {Atlas} atlas
 */
function arrangePages(atlas) {
  const columns = Math.ceil(Math.sqrt(atlas.pages.length));
  const gap = Math.ceil((columns * Math.max(0, ...atlas.pages.flatMap((page) => page.size))) / 20);
  let [x, y, width, height] = [0, 0, 1, 1];
  atlas.pages.forEach((page, i) => {
    if (i > 0 && i % columns === 0) [x, y] = [0, height + gap];
    page.at = [x, y];
    width = Math.max(width, x + page.size[0]);
    height = Math.max(height, y + page.size[1]);
    x += page.size[0] + gap;
  });
  atlas.bounds = [0, 0, width, height];
}

/**
 * Returns a sprite's rectangles among the arranged pages.
 * @param {Sprite} sprite
 * @returns {Rect[]}
 */
export function placesOf({ atlas, parts }) {
  return parts.map(({ page, rect }) => {
    const [x, y] = atlas.pages[page].at;
    return [x + rect[0], y + rect[1], rect[2], rect[3]];
  });
}

/**
 * Returns the largest of them, which stands for the sprite.
 * @param {Sprite} sprite
 */
export function placeOf(sprite) {
  return placesOf(sprite).reduce((largest, place) => (areaOf(place) > areaOf(largest) ? place : largest));
}

/**
 * Returns a sprite's share of its atlas's video memory.
 * @param {Sprite} sprite
 */
export function memoryOf({ atlas, parts }) {
  return (sum(parts, ({ rect }) => areaOf(rect)) * atlas.cost.videoMemory) / atlas.cost.area;
}

/**
 * Returns the pixels that drawing a sprite covers.
 * @param {Sprite} sprite
 */
export function drawnArea({ parts }) {
  return sum(parts, ({ area }) => areaOf(area));
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} measure
 */
export function sum(items, measure) {
  let total = 0;
  for (const item of items) total += measure(item);
  return total;
}

/**
 * Reports whether two rectangles meet, or come within reach of each other.
 * @param {Rect} a
 * @param {Rect} b
 */
export function overlaps(a, b, reach = 0) {
  return a[0] - reach < b[0] + b[2] && b[0] < a[0] + a[2] + reach && a[1] - reach < b[1] + b[3] && b[1] < a[1] + a[3] + reach;
}

/**
 * Returns the rectangle that has these opposite corners.
 * @param {number[]} a
 * @param {number[]} b
 * @returns {Rect}
 */
export function spanning(a, b) {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
}

/** @param {Rect} rect */
export function areaOf(rect) {
  return rect[2] * rect[3];
}

/**
 * Returns the items whose names hold every word of the query.
 * @template {{folded: string}} T
 * @param {T[]} items
 * @param {string} query
 */
export function search(items, query) {
  const words = fold(query).split(/\s+/);
  return items.filter((item) => words.every((word) => item.folded.includes(word)));
}

/** @param {string} text */
function fold(text) {
  return text.normalize().toLowerCase();
}
