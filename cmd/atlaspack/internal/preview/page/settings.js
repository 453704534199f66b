// The project's settings, as a form made from the server's table of them.

import { byId, element } from "./dom.js";
import { fill, isTyping, onText } from "./field.js";
import { files, save } from "./history.js";
import { ask, onceInTurn, reasonFor } from "./server.js";
import { state, watch } from "./state.js";

/**
 * @typedef {object} Setting As in settings.go.
 * @property {string} name
 * @property {string} help
 * @property {string} form Empty for a switch.
 * @property {string[]} [choices]
 * @property {boolean} list
 * @property {boolean} common
 * @property {boolean} perAtlas
 * @property {string[]} values
 * @property {string} origin
 */

/** @type {Record<string, string | undefined>} The heading that stands before each of these keys. */
const headings = {
  "output": "Output", "max-size": "Layout", "texture": "Texture", "scale": "Scale and maps",
  "pivot": "Every sprite", "bundle-folders": "Bundles", "debug-image": "Other",
};

/** @type {Record<string, string>} */
const origins = { default: "default", project: "project", bundle: "bundle", flag: "command line" };

const scopeMenu = byId("scope", HTMLSelectElement);
const filterBox = byId("settings-filter", HTMLInputElement);
const showAll = byId("all-settings", HTMLInputElement);

/** @type {Setting[]} */
let settings = [];
/** @type {Map<string, {madeFrom: string, row: HTMLElement, heading: HTMLElement}>} */
const shown = new Map();

/**
 * @param {Setting} setting
 * @param {string[]} values None to remove the key.
 */
function set({ name }, values) {
  save("set", { bundle: scopeMenu.value, key: name, values }, name);
}

/**
 * Returns a menu for each value. A list has one more, to add to it.
 * @param {Setting} setting
 * @param {string[]} choices
 */
function menus(setting, choices) {
  const { values, list, name } = setting;
  return (list ? [...values, ""] : values).map((value, i) => {
    const options = [...new Set([...choices, value])].filter((choice) => choice === value || choice && !values.includes(choice));
    const menu = element("select", { ariaLabel: value ? name : `Add a ${name}`, className: value ? "" : "add" },
      ...options.map((choice) => new Option(choice || "+", choice, false, choice === value)),
      ...(value && values.length > 1 ? [new Option("Remove", "")] : []));
    menu.onchange = () => set(setting, values.toSpliced(i, 1, menu.value).filter(Boolean));
    return menu;
  });
}

/**
 * @param {Setting} setting
 * @returns {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]}
 */
function controls(setting) {
  const { form, choices, values } = setting;
  if (choices) return menus(setting, choices);
  if (form === "") {
    const toggle = element("input", { type: "checkbox", className: "switch", checked: values[0] === "true" });
    toggle.onchange = () => set(setting, [String(toggle.checked)]);
    return [toggle];
  }
  // A glob may hold commas, so each has a line.
  const globs = form === "GLOB";
  const field = globs ? element("textarea", { rows: values.length + 1, placeholder: "One pattern to a line" }) : element("input", { placeholder: "none" });
  field.spellcheck = false;
  field.classList.toggle("wide", globs || form === "PATH" || form === "PATTERN");
  fill(field, values.join(globs ? "\n" : ", "));
  onText(field, (text) => {
    const typed = form === "N" ? [text.replace(",", ".")] : text.split(form === "LIST" ? "," : "\n");
    set(setting, typed.map((item) => item.trim()).filter(Boolean));
  });
  return [field];
}

/** @param {Setting} setting */
function makeRow(setting) {
  const { name, origin, help } = setting;
  const inputs = controls(setting);
  inputs.forEach((input, i) => Object.assign(input, { id: `setting-${name}${i || ""}`, disabled: origin === "flag" }));
  const own = origin === (scopeMenu.value ? "bundle" : "project");
  const reset = element("button", { className: "link", ariaLabel: `Reset ${name}`, hidden: !own, onclick: () => set(setting, []) }, "Reset");
  return element("div", { className: "setting" },
    element("div", {}, element("label", { htmlFor: inputs[0].id }, name), element("span", { className: `origin ${origin}` }, origins[origin]), reset),
    element("div", { className: "controls" }, ...inputs),
    element("p", { className: "note" }, help[0].toUpperCase() + help.slice(1)));
}

/** Renews only the rows that have changed, so that none is taken from under the pointer. */
function showRows() {
  const focused = document.activeElement;
  /** @type {HTMLElement} */
  let heading = element("h3", {});
  for (const setting of settings) {
    const old = shown.get(setting.name);
    const madeFrom = JSON.stringify([scopeMenu.value, setting]);
    const title = headings[setting.name];
    if (title) heading = old?.heading ?? byId("setting-list").appendChild(element("h3", {}, title));
    if (old && (old.madeFrom === madeFrom || old.row.contains(focused) && isTyping(focused))) continue;
    const row = makeRow(setting);
    if (old) old.row.replaceWith(row);
    else byId("setting-list").append(row);
    shown.set(setting.name, { madeFrom, row, heading });
  }
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus();
  filter();
}

function filter() {
  const words = filterBox.value.trim().toLowerCase();
  for (const { heading } of shown.values()) heading.hidden = true;
  for (const { name, help, common, origin, perAtlas } of settings) {
    const { row, heading } = shown.get(name) ?? {};
    const wanted = words ? `${name} ${help}`.toLowerCase().includes(words) : showAll.checked || common || origin !== "default" || isTuning(name);
    if (!row || !heading) continue;
    row.hidden = !wanted || scopeMenu.value !== "" && !perAtlas;
    heading.hidden &&= row.hidden;
  }
}

/**
 * Reports whether a key tunes one of the chosen textures.
 * @param {string} key
 */
function isTuning(key) {
  return settings.some(({ name, values }) => name === "texture" && values.some((texture) => key === { webp: "quality", png8: "dither" }[texture]));
}

const refresh = onceInTurn(async () => {
  if (state.panel !== "settings" || state.lost) return;
  try {
    const table = await ask("settings", { bundle: scopeMenu.value });
    const scope = scopeMenu.value;
    scopeMenu.hidden = table.bundles.length === 0;
    scopeMenu.replaceChildren(new Option("The whole project", ""),
      ...table.bundles.map((/** @type {string} */ name) => new Option(`Bundle ${name}`, name, false, name === scope)));
    if (scopeMenu.value !== scope) refresh();
    byId("project-file").textContent = table.exists ? `Saved in ${table.file}` : `Your first change makes ${table.file}`;
    byId("settings-form").hidden = false;
    settings = table.keys;
    showRows();
  } catch (error) {
    byId("project-file").textContent = state.opened ? reasonFor(error) : "";
    byId("settings-form").hidden = true;
  }
});

files.addEventListener("refuse", () => shown.forEach((each) => (each.madeFrom = "")));
files.addEventListener("change", refresh);
scopeMenu.onchange = refresh;
filterBox.oninput = showAll.onchange = filter;
watch(["panel", "opened", "builds"], refresh);
