// The search, and the tree of sprites or animations. Only the rows in sight exist, however many there are.

import { reveal, zoomOn } from "./camera.js";
import { chooseAnimations, chooseMany } from "./choice.js";
import { adds, byId, element, oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { placeOf, search } from "./model.js";
import { thumbnail } from "./paint.js";
import { showsPages, state, update, watch } from "./state.js";
import { rowsOf } from "./tree.js";

/** @import {Animation, Sprite} from "./model.js" */
/** @typedef {Sprite | Animation} Item */
/** @typedef {import("./tree.js").Row<Item>} Row */

/** The height of .row in panels.css, and how far each folder moves it in. */
const rowHeight = 38;
const indent = 12;

export const searchBox = byId("search", HTMLInputElement);
const list = byId("list");

/** @type {Item[]} Those that the search finds. */
let items = [];
/** @type {Row[]} */
let rows = [];
/** @type {Item[]} Those that have rows, in their order. */
let listed = [];
/** @type {Map<number, HTMLElement>} */
const drawn = new Map();
/** @type {Set<string>} */
const closed = new Set();
/** The name of the item that a range starts from. */
let anchor = "";

/** @returns {Set<Item>} */
const chosenItems = () => (state.list === "sprites" ? state.chosen : state.chosenAnimations);
const shownItem = () => (state.list === "sprites" ? state.sprite : state.animation);
const spriteOf = (/** @type {Item} */ item) => ("frames" in item ? item.sprites[0] : item);

function findItems() {
  const { variant, query } = state;
  const searching = query.trim() !== "";
  const sprites = search(variant?.sprites ?? [], query);
  const animations = search(variant?.animations ?? [], query);
  items = state.list === "sprites" ? sprites : animations;
  byId("sprite-count").textContent = sprites.length.toLocaleString("en");
  byId("animation-count").textContent = animations.length.toLocaleString("en");
  byId("no-matches").hidden = items.length > 0 || !variant;
  byId("no-matches").textContent = searching ? `No ${state.list} match.` : `There are no ${state.list}.`;
  update({ found: searching ? new Set(state.list === "sprites" ? sprites : animations.flatMap((each) => each.sprites)) : undefined });
  layOut();
}

function layOut() {
  rows = rowsOf(items, state.found ? new Set() : closed);
  listed = rows.map(({ item }) => item).filter((item) => item !== undefined);
  byId("rows").style.height = `${rows.length * rowHeight}px`;
  redrawRows();
}

function redrawRows() {
  drawn.clear();
  byId("rows").replaceChildren();
  drawRows();
}

function drawRows() {
  const first = Math.floor(list.scrollTop / rowHeight) - 2;
  const last = Math.min(first + Math.ceil(list.clientHeight / rowHeight) + 4, rows.length - 1);
  for (const [i, row] of drawn) {
    if (i >= first && i <= last) continue;
    row.remove();
    drawn.delete(i);
  }
  list.removeAttribute("aria-activedescendant");
  const chosen = chosenItems();
  for (let i = Math.max(first, 0); i <= last; i++) {
    const { item, folder } = rows[i];
    const row = drawn.get(i) ?? byId("rows").appendChild(makeRow(rows[i], i));
    drawn.set(i, row);
    row.ariaSelected = String(folder ? chosen.size > 1 && folder.items.every((each) => chosen.has(each)) : chosen.has(item));
    row.classList.toggle("shown", item !== undefined && item === shownItem());
    if (row.classList.contains("shown")) list.setAttribute("aria-activedescendant", row.id);
  }
}

/**
 * @param {Row} row
 * @param {number} index
 */
function makeRow({ label, depth, item, folder }, index) {
  const made = element("div", { id: `row-${index}`, className: "row", role: "treeitem", ariaLevel: String(depth + 1) });
  Object.assign(made.style, { top: `${index * rowHeight}px`, paddingLeft: `${8 + depth * indent}px` });
  /** @param {string} detail */
  const text = (detail) => element("div", {}, element("p", {}, element("bdi", {}, label)), element("span", { className: "count" }, detail));
  if (folder) {
    const twist = element("button", { className: "twist", tabIndex: -1, ariaLabel: `Open or close ${label}` });
    twist.onclick = (event) => {
      event.stopPropagation();
      if (!closed.delete(folder.path)) closed.add(folder.path);
      layOut();
    };
    Object.assign(made, { title: folder.path, ariaExpanded: String(rows[index + 1]?.depth > depth) });
    made.append(twist, text(folder.items.length.toLocaleString("en")));
    made.onclick = (event) => chooseItems(adds(event) ? [...chosenItems(), ...folder.items] : folder.items, folder.items[0]);
    return made;
  }
  made.title = item.name;
  made.append(thumbnail(spriteOf(item)), text("frames" in item ? format.count(item.frames.length, "frame") : format.size(item.size)));
  made.onclick = (event) => {
    if (event.shiftKey) chooseUpTo(item);
    else if (!adds(event)) chooseOne(item);
    else if (chosenItems().has(item)) chooseItems([...chosenItems()].filter((other) => other !== item));
    else chooseItems([...chosenItems(), item], item);
  };
  made.ondblclick = zoomOnChosen;
  made.onpointerenter = () => update({ hovered: spriteOf(item) });
  return made;
}

/**
 * @param {Item[]} chosen
 * @param {Item} [shown]
 */
function chooseItems(chosen, shown) {
  if (state.list === "sprites") chooseMany(/** @type {Sprite[]} */ (chosen), /** @type {Sprite} */ (shown));
  else chooseAnimations(/** @type {Animation[]} */ (chosen), /** @type {Animation} */ (shown));
  if (state.sprite) reveal(state.sprite);
}

/** @param {Item} item */
function chooseOne(item) {
  anchor = item.name;
  chooseItems([item]);
}

/** @param {Item} item */
function chooseUpTo(item) {
  const [from, to] = [Math.max(listed.findIndex(({ name }) => name === anchor), 0), listed.indexOf(item)];
  chooseItems(listed.slice(Math.min(from, to), Math.max(from, to) + 1), item);
}

/** Chooses all that the search finds. */
export function chooseAll() {
  chooseItems(items);
}

export function zoomOnChosen() {
  if (!showsPages()) update({ view: "pages" });
  if (state.sprite) zoomOn(placeOf(state.sprite));
}

/**
 * @param {number} by Items down from the one on show.
 * @param {boolean} [extend] Whether to choose all up to there.
 */
export function stepList(by, extend) {
  const item = listed[Math.min(Math.max(listed.findIndex((each) => each === shownItem()) + by, 0), listed.length - 1)];
  if (item) (extend ? chooseUpTo : chooseOne)(item);
}

let scrolledTo = "";

/** Leaves the list alone when a rebuild only renews what is chosen. */
function scrollToShown() {
  const item = shownItem();
  const shown = `${state.list} ${item?.name}`;
  const top = item && shown !== scrolledTo ? rows.findIndex((row) => row.item === item) * rowHeight : -1;
  if (top >= 0) list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight - list.clientHeight), top);
  scrolledTo = shown;
  drawRows();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const screenful = Math.floor(list.clientHeight / rowHeight);
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: screenful, PageUp: -screenful };
  if (event.target === list) Object.assign(moves, { Home: -Infinity, End: Infinity });
  const move = moves[event.key];
  if (move) {
    stepList(move, event.shiftKey);
  } else if (event.key === "Enter") {
    stepList(0);
    zoomOnChosen();
    list.focus();
  } else {
    return;
  }
  event.preventDefault();
}

searchBox.oninput = () => {
  list.scrollTop = 0;
  update({ query: searchBox.value });
};
searchBox.onkeydown = list.onkeydown = onKey;
list.onscroll = drawRows;
list.onpointerleave = () => update({ hovered: undefined });
new ResizeObserver(drawRows).observe(list);
watch(["variant", "query", "list"], findItems);
watch(["sprite", "chosen", "animation", "list"], scrollToShown);
watch(["pictures", "map"], oncePerFrame(() => {
  // The rows stay, since one may be halfway through a click.
  for (const [i, row] of drawn) {
    const { item } = rows[i];
    if (item) row.firstChild?.replaceWith(thumbnail(spriteOf(item)));
  }
}));
watch(["query"], () => {
  searchBox.value = state.query;
});
