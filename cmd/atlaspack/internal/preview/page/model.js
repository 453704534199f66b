// The build as the server describes it, with links added between its parts.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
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
 * @property {Part[]} parts A plain sprite has one.
 * @property {Rect} kept The part of the canvas that trimming left.
 * @property {Point} size Of the canvas.
 * @property {number[]} [pivot] In fractions of the canvas.
 * @property {number[]} [borders] Left, top, right and bottom.
 * @property {{name: string, rect: Rect}[]} [boxes] In source pixels.
 * @property {Atlas} atlas
 * @property {Sprite[]} twins Every sprite with these rectangles, this one included.
 * @property {Animation[]} animations
 * @property {string} folded The name as a search sees it.
 */

/**
 * @typedef {object} Animation
 * @property {string} name
 * @property {string} direction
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
 * @property {Cost} cost
 * @property {{rect: Rect, sprite: Sprite}[]} places Each rectangle, with the first sprite that shows it.
 * @property {Point} at Its place among the other pages on screen.
 */

/**
 * @typedef {object} Atlas
 * @property {string} name
 * @property {string[]} needs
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

/** @typedef {{title: string, atlases: Atlas[]}} Build */

/**
 * Fills in the fields that the server leaves to the page.
 * @param {Build} build
 */
export function link(build) {
  for (const atlas of build.atlases) {
    linkSprites(atlas);
    linkAnimations(atlas);
    arrangePages(atlas);
  }
  return build;
}

/** @param {Atlas} atlas */
function linkSprites(atlas) {
  /** @type {Map<string, Sprite[]>} */
  const twinsAt = new Map();
  const taken = new Set();
  atlas.byName = new Map();
  for (const page of atlas.pages) page.places = [];
  for (const sprite of atlas.sprites) {
    const keys = sprite.parts.map(({ page, rect }) => `${page} ${rect}`);
    const twins = twinsAt.get(keys.join()) ?? [];
    twins.push(sprite);
    twinsAt.set(keys.join(), twins);
    sprite.parts.forEach(({ page, rect }, i) => {
      if (!taken.has(keys[i])) atlas.pages[page].places.push({ rect, sprite });
      taken.add(keys[i]);
    });
    Object.assign(sprite, { atlas, twins, animations: [], folded: fold(sprite.name) });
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
  return (parts.reduce((sum, { rect }) => sum + areaOf(rect), 0) * atlas.cost.videoMemory) / atlas.cost.area;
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
