// Keys that work anywhere in the page, and the sheet that lists them.

import { zoomTo } from "./camera.js";
import { choose } from "./choice.js";
import { chooseFolder } from "./chooser.js";
import { byId, element } from "./dom.js";
import { isTyping } from "./field.js";
import { redo, undo } from "./history.js";
import { chooseAll, searchBox, stepList, zoomOnChosen } from "./list.js";
import { commit } from "./marks.js";
import { playOrPause, stepFrame } from "./player.js";
import { publish } from "./publish.js";
import { state, update } from "./state.js";
import { fitView, nextBackground, stepAtlas, zoom } from "./toolbar.js";

const help = byId("keys", HTMLDialogElement);

/** @param {string} view */
const toggleView = (view) => () => update({ view: state.view === view ? "pages" : view });

/** @type {[description: string, actions: Record<string, () => void>][]} */
const shortcuts = [
  ["Search", { "/": () => searchBox.select() }],
  ["Next or previous in the list", { j: () => stepList(1), k: () => stepList(-1) }],
  ["List sprites or animations", { a: () => update({ list: state.list === "sprites" ? "animations" : "sprites" }) }],
  ["Zoom to the chosen sprite", { f: zoomOnChosen }],
  ["Zoom in or out", { "+": () => zoom(1), "-": () => zoom(-1) }],
  ["Fit, or actual size", { 0: fitView, 1: () => zoomTo(1) }],
  ["Outlines, gutters", { o: () => update({ outlines: !state.outlines }), g: () => update({ gutters: !state.gutters }) }],
  ["Background", { b: nextBackground }],
  ["The Sprite, Quality or Costs view, and back", { e: toggleView("sprite"), q: toggleView("quality"), c: toggleView("costs") }],
  ["Settings, and back", { s: () => update({ panel: state.panel === "settings" ? "inspector" : "settings" }) }],
  ["Previous or next bundle or scale", { "[": () => stepAtlas(-1), "]": () => stepAtlas(1) }],
  ["Play or pause", { p: playOrPause }],
  ["Previous or next frame", { ",": () => stepFrame(-1), ".": () => stepFrame(1) }],
  ["Go to the pivot", { v: () => byId("pivot").focus() }],
  ["These keys", { "?": () => help.showModal() }],
];

/** @type {Record<string, (() => void) | undefined>} */
const actions = Object.assign({ "=": () => zoom(1) }, ...shortcuts.map(([, keys]) => keys));

/** @type {[description: string, key: string, action: () => void][]} Each goes with Ctrl or ⌘. */
const commands = [
  ["Undo", "z", undo],
  ["Redo", "y", redo],
  ["Choose all that is listed", "a", chooseAll],
  ["Publish", "s", publish],
  ["Open a folder", "o", chooseFolder],
];

/** @param {KeyboardEvent} event */
function commandFor(event) {
  const pressed = event.key.toLowerCase();
  const key = pressed === "z" && event.shiftKey ? "y" : pressed;
  // A field keeps its own undo only while it holds text that is not yet saved.
  const editsText = key === "a" ? takesText(event.target) : "zy".includes(key) && (isTyping(event.target) || isSearch(event.target));
  const command = commands.find((each) => each[1] === key)?.[2];
  return command && !editsText ? () => finishThen(command) : undefined;
}

/** @param {() => void} command */
function finishThen(command) {
  const field = document.activeElement;
  if (field instanceof HTMLElement && isTyping(field)) field.blur();
  commit();
  command();
}

/** @param {EventTarget | null} target */
function takesText(target) {
  return target instanceof HTMLElement && target.matches("textarea, select, input:not([type]), [type=search]");
}

/** @param {EventTarget | null} target */
function isSearch(target) {
  return target instanceof HTMLInputElement && target.type === "search";
}

function backOut() {
  if (state.query) update({ query: "" });
  else if (document.activeElement === searchBox) byId("list").focus();
  else choose(undefined);
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  if (document.querySelector("dialog[open], :popover-open")) return undefined;
  if (event.key === "Escape") return backOut;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) return commandFor(event);
  if (takesText(event.target)) return undefined;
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
  ...commands.map(([text, key]) => /** @type {[string, string[]]} */ ([text, ["Ctrl", key]])),
  ["Clear the search, then the choice", ["Esc"]],
];

for (const [description, keys] of [...shortcuts.map(([text, each]) => /** @type {const} */ ([text, Object.keys(each)])), ...otherKeys]) {
  byId("key-list").append(
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key.length > 1 ? key : key.toUpperCase()))),
    element("dd", {}, description));
}
byId("show-keys").onclick = () => help.showModal();
help.onclick = () => help.close();
