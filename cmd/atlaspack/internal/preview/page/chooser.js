// The dialog that opens another folder, and the offer to import TexturePacker's project in one.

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
    note(folder.project ? "This folder has a project." : `${format.count(folder.images, "image")} and ${format.count(folder.folders.length, "folder")} here.`);
  });
}

export function chooseFolder() {
  if (state.lost) return;
  dialog.showModal();
  visit("");
}

pathField.addEventListener("keydown", (event) => event.key === "Enter" && visit(pathField.value));
byId("chooser-open").onclick = () => attempt(async () => {
  await ask("open", { path: pathField.value });
  dialog.close();
});
byId("chooser-cancel").onclick = () => dialog.close();
byId("open").onclick = byId("welcome-choose").onclick = chooseFolder;
byId("import").onclick = () => inTurn(() => ask("import", {}).catch((error) => say(`Not imported: ${reasonFor(error)}`, true)));
watch(["status"], () => {
  byId("importable").hidden = !state.status?.importable;
  byId("import").textContent = `Import ${state.status?.importable}`;
});
watch(["lost"], () => {
  byId("open", HTMLButtonElement).disabled = state.lost;
});
