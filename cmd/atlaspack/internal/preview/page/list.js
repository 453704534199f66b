// The search and its results. Only the rows in sight exist, however many there are.

import { reveal, zoomOn } from "./camera.js";
import { byId, element, oncePerFrame } from "./dom.js";
import * as format from "./format.js";
import { placeOf, search } from "./model.js";
import { thumbnail } from "./paint.js";
import { choose, state, update, watch } from "./state.js";

/** @import {Animation, Sprite} from "./model.js" */
/** @typedef {Sprite | Animation} Item */

/** The height of .row in panels.css. */
const rowHeight = 44;

export const searchBox = byId("search", HTMLInputElement);
const list = byId("list");
const rows = byId("rows");

/** @type {Item[]} */
let items = [];
/** @type {Map<number, HTMLElement>} */
const drawn = new Map();

/** A search looks through every bundle at the scale on show. */
function findItems() {
  const { atlas, build, query } = state;
  const searching = query.trim() !== "";
  const atlases = build?.atlases.filter((other) => (searching ? other.scale === atlas?.scale : other === atlas)) ?? [];
  const sprites = search(atlases.flatMap((each) => each.sprites), query);
  const animations = search(atlases.flatMap((each) => each.animations), query);
  items = state.list === "sprites" ? sprites : animations;
  byId("sprite-count").textContent = sprites.length.toLocaleString("en");
  byId("animation-count").textContent = animations.length.toLocaleString("en");
  byId("no-matches").hidden = items.length > 0 || !build;
  byId("no-matches").textContent = searching ? `No ${state.list} match.` : `This atlas has no ${state.list}.`;
  rows.style.height = `${items.length * rowHeight}px`;
  update({ found: searching ? new Set(items.flatMap((item) => ("frames" in item ? item.sprites : item))) : undefined });
  redrawRows();
}

function redrawRows() {
  drawn.clear();
  rows.replaceChildren();
  drawRows();
}

function drawRows() {
  const first = Math.floor(list.scrollTop / rowHeight) - 2;
  const last = Math.min(first + Math.ceil(list.clientHeight / rowHeight) + 4, items.length - 1);
  for (const [i, row] of drawn) {
    if (i >= first && i <= last) continue;
    row.remove();
    drawn.delete(i);
  }
  list.removeAttribute("aria-activedescendant");
  for (let i = Math.max(first, 0); i <= last; i++) {
    const row = drawn.get(i) ?? rows.appendChild(makeRow(items[i], i));
    drawn.set(i, row);
    row.setAttribute("aria-selected", String(items[i] === chosenItem()));
    if (items[i] === chosenItem()) list.setAttribute("aria-activedescendant", row.id);
  }
}

/**
 * @param {Item} item
 * @param {number} index
 */
function makeRow(item, index) {
  const slash = item.name.lastIndexOf("/", item.name.replace(/\/\d+$/, "").length - 1);
  const details = [
    "frames" in item ? format.count(item.frames.length, "frame") : format.size(item.size),
    item.name.slice(0, Math.max(slash, 0)),
    item.atlas === state.atlas ? "" : `in ${item.atlas.name}`,
  ];
  const row = element("div", { id: `row-${index}`, className: "row", role: "option", title: item.name },
    thumbnail(spriteOf(item)),
    element("div", {},
      element("p", {}, item.name.slice(slash + 1)),
      element("p", { className: "note" }, details.filter(Boolean).join(" · "))));
  row.setAttribute("aria-posinset", String(index + 1));
  row.setAttribute("aria-setsize", String(items.length));
  row.style.top = `${index * rowHeight}px`;
  row.onclick = () => chooseItem(item);
  row.ondblclick = zoomOnChosen;
  row.onpointerenter = () => update({ hovered: spriteOf(item) });
  return row;
}

/** @param {Item} item */
function spriteOf(item) {
  return "frames" in item ? item.sprites[0] : item;
}

function chosenItem() {
  return state.list === "sprites" ? state.sprite : state.animation;
}

function chosenIndex() {
  const item = chosenItem();
  return item ? items.indexOf(item) : -1;
}

/** @param {Item} item */
function chooseItem(item) {
  choose(spriteOf(item), "frames" in item ? item : undefined);
  reveal(spriteOf(item));
}

export function zoomOnChosen() {
  update({ view: "pages" });
  if (state.sprite) zoomOn(placeOf(state.sprite));
}

/** @param {number} by Rows down from the chosen one. */
export function stepList(by) {
  const item = items[Math.min(Math.max(chosenIndex() + by, 0), items.length - 1)];
  if (item) chooseItem(item);
}

let scrolledTo = "";

/** Leaves the list alone when a rebuild only renews what is chosen. */
function scrollToChosen() {
  const chosen = `${state.list} ${chosenItem()?.name}`;
  const top = chosenIndex() * rowHeight;
  if (chosen !== scrolledTo && top >= 0) {
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight - list.clientHeight), top);
  }
  scrolledTo = chosen;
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
    stepList(move);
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
watch(["build", "atlas", "query", "list"], findItems);
watch(["sprite", "animation", "list"], scrollToChosen);
watch(["pictures", "map"], oncePerFrame(redrawRows));
watch(["query"], () => {
  searchBox.value = state.query;
});
