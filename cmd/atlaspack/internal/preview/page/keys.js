// Keys that work anywhere in the page, and the sheet that lists them.

import { fitPages, stepZoom, zoomTo } from "./camera.js";
import { byId, element } from "./dom.js";
import { undo } from "./edits.js";
import { searchBox, stepList, zoomOnChosen } from "./list.js";
import { playOrPause, stepFrame } from "./player.js";
import { choose, state, update } from "./state.js";
import { nextBackground, stepAtlas } from "./toolbar.js";

const help = byId("keys", HTMLDialogElement);

/** @type {[description: string, actions: Record<string, () => void>][]} */
const shortcuts = [
  ["Search", { "/": () => searchBox.select() }],
  ["Next or previous in the list", { j: () => stepList(1), k: () => stepList(-1) }],
  ["List sprites or animations", { a: () => update({ list: state.list === "sprites" ? "animations" : "sprites" }) }],
  ["Zoom to the chosen sprite", { f: zoomOnChosen }],
  ["Zoom in or out", { "+": () => stepZoom(1), "-": () => stepZoom(-1) }],
  ["Fit the pages, or actual size", { 0: fitPages, 1: () => zoomTo(1) }],
  ["Outlines, gutters", { o: () => update({ outlines: !state.outlines }), g: () => update({ gutters: !state.gutters }) }],
  ["Background", { b: nextBackground }],
  ["Pages or costs", { c: () => update({ view: state.view === "pages" ? "costs" : "pages" }) }],
  ["Previous or next bundle or scale", { "[": () => stepAtlas(-1), "]": () => stepAtlas(1) }],
  ["Play or pause", { p: playOrPause }],
  ["Previous or next frame", { ",": () => stepFrame(-1), ".": () => stepFrame(1) }],
  ["Go to the pivot", { v: () => byId("pivot").focus() }],
  ["These keys", { "?": () => help.showModal() }],
];

/** @type {Record<string, (() => void) | undefined>} */
const actions = Object.assign({ "=": () => stepZoom(1) }, ...shortcuts.map(([, keys]) => keys));

function backOut() {
  if (state.query) update({ query: "" });
  else if (document.activeElement === searchBox) byId("list").focus();
  else choose(undefined);
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const typing = event.target instanceof HTMLInputElement && ["search", "number"].includes(event.target.type);
  if (help.open) return undefined;
  if (event.key === "Escape") return backOut;
  if (typing) return undefined;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) return event.key === "z" && !event.shiftKey ? undo : undefined;
  return event.altKey && /^\w$/.test(event.key) ? undefined : actions[event.key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

/** @type {[description: string, keys: string[]][]} */
const otherKeys = [
  ["Move in the list, pan, or nudge a handle; with Shift, further", ["←", "↑", "↓", "→"]],
  ["Undo a change of pivot or borders", ["Ctrl", "Z"]],
  ["Clear the search, then the choice", ["Esc"]],
];

for (const [description, keys] of [...shortcuts.map(([text, each]) => /** @type {const} */ ([text, Object.keys(each)])), ...otherKeys]) {
  byId("key-list").append(
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key.length > 1 ? key : key.toUpperCase()))),
    element("dd", {}, description));
}
byId("show-keys").onclick = () => help.showModal();
help.onclick = () => help.close();
