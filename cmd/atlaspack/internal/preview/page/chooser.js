// The dialog that opens another folder, and the offer to import TexturePacker's projects in one.

import { byId, element } from "./dom.js";
import * as format from "./format.js";
import { ask, inTurn, reasonFor, say } from "./server.js";
import { state, watch } from "./state.js";

/** @typedef {{name: string, path: string}} Place */

const dialog = byId("chooser", HTMLDialogElement);
const pathField = byId("chooser-path", HTMLInputElement);

/**
 * Runs a request, and shows in the dialog why it failed.
 * @param {() => Promise<void>} request
 */
function attempt(request) {
  inTurn(() => request().catch((error) => note(reasonFor(error), true)));
}

/** @param {string} text */
function note(text, failed = false) {
  byId("chooser-note").textContent = text;
  byId("chooser-note").classList.toggle("failed", failed);
}

/** @param {Place} place */
function placeButton({ name, path }) {
  return element("button", { className: "quiet", title: path, onclick: () => visit(path) }, name);
}

/** @param {string} path Empty for where the server starts. */
function visit(path) {
  attempt(async () => {
    const folder = await ask("folder", { path });
    pathField.value = folder.path;
    Object.assign(byId("chooser-up"), { disabled: folder.parent === folder.path, onclick: () => visit(folder.parent) });
    byId("places").replaceChildren(...folder.places.map(placeButton));
    byId("folders").replaceChildren(...folder.folders.map(placeButton));
    const contents = `${format.count(folder.images, "image")} and ${format.count(folder.folders.length, "folder")} here`;
    const importable = folder.tpsFiles > 0 ? `, with ${format.count(folder.tpsFiles, "TexturePacker project")}` : "";
    note(folder.project ? "This folder has a project." : `${contents}${importable}.`);
  });
}

export function chooseFolder() {
  if (state.lost) return;
  dialog.showModal();
  visit("");
}

/** What is on offer. It is not drawn again for each status, since a button may be halfway through a click. */
let offered = "";

function offerImports() {
  const files = state.status?.importable ?? [];
  if (JSON.stringify(files) === offered) return;
  offered = JSON.stringify(files);
  const buttons = files.map(({ name, imported }) => element("button", {
    className: imported ? "" : "primary",
    onclick: () => inTurn(() => ask("import", { name }).catch((error) => say(`Not imported: ${reasonFor(error)}`, true))),
  }, `${imported ? "Open" : "Import"} ${name}`));
  const words = files.length > 1 ? "TexturePacker projects. Each gets its settings in a folder of its name." : "a TexturePacker project. Take its art, settings and output:";
  byId("importable").hidden = files.length === 0;
  byId("importable").replaceChildren(`This folder has ${words}`, ...buttons);
}

pathField.addEventListener("keydown", (event) => event.key === "Enter" && visit(pathField.value));
byId("chooser-open").onclick = () => attempt(async () => {
  await ask("open", { path: pathField.value });
  dialog.close();
});
byId("chooser-cancel").onclick = () => dialog.close();
byId("open").onclick = byId("welcome-choose").onclick = chooseFolder;
watch(["status"], offerImports);
watch(["lost"], () => {
  byId("open", HTMLButtonElement).disabled = state.lost;
});
