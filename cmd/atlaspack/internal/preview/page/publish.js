// Publishing, and whether the files on disk are what the page shows.

import { byId, element } from "./dom.js";
import * as format from "./format.js";
import { ask, inTurn, reasonFor, say } from "./server.js";
import { awaitsImport, canEdit, isBehind, state, watch } from "./state.js";

/** @import {FileList} from "./state.js" */

const onEachSave = byId("on-each-save", HTMLInputElement);

/** @type {number | undefined} How many publications this tab has spoken of, or came too late for. */
let announced;

/** @param {{onEachSave?: boolean, force?: boolean}} [request] */
export function publish(request = {}) {
  inTurn(async () => {
    try {
      await ask("publish", request);
    } catch (error) {
      say(`Not published: ${reasonFor(error)}`, true);
      showStatus();
    }
  });
}

/** @returns {[kind: string, text: string]} */
function describeStatus() {
  const { status } = state;
  if (state.lost) return ["failed", "Not connected"];
  if (!status?.opened) return ["idle", ""];
  if (status.building || isBehind()) return ["building", `${status.progress || "Building"}…`];
  if (awaitsImport()) return ["idle", "Not imported"];
  if (status.errors?.length) return ["failed", "Build failed"];
  if (status.readOnly) return ["read-only", "Read-only"];
  if (!status.pending) return ["failed", "Cannot publish"];
  return status.pending.count > 0 ? ["stale", "Not published"] : ["current", "Published"];
}

/**
 * @param {FileList} files
 * @param {string} write
 * @param {string} remove
 */
function listing({ written, removed, count }, write, remove) {
  const rest = count - written.length - removed.length;
  const lines = [...written.map((path) => `${write} ${path}`), ...removed.map((path) => `${remove} ${path}`), ...(rest > 0 ? [`and ${rest} more`] : [])];
  return element("pre", {}, format.withShortPaths(lines.join("\n")));
}

/** Files that can be replaced are only named, since their faults speak of the command line. */
function showObstacles() {
  const obstacles = state.status?.obstacles ?? [];
  const replaceable = obstacles.every(({ key }) => key === "force");
  byId("obstacles").hidden = obstacles.length === 0;
  byId("obstacles-title").textContent = replaceable ? "Publishing would replace files that atlaspack did not make, or that have been edited." : "The atlas cannot be published.";
  byId("obstacles-text").textContent = format.lines(replaceable ? obstacles.map(({ file }) => ({ file, text: "" })) : obstacles);
  byId("replaceable").hidden = !replaceable;
}

function showStatus() {
  const { status } = state;
  const [kind, text] = describeStatus();
  Object.assign(byId("status"), { textContent: text, hidden: text === "" }).dataset.kind = kind;
  byId("publish", HTMLButtonElement).disabled = onEachSave.disabled = !canEdit() || !state.build;
  byId("publishing").hidden = !status?.opened || status.readOnly;
  byId("publish").classList.toggle("primary", kind !== "current");
  onEachSave.checked = Boolean(status?.onEachSave);
  showObstacles();

  const heading = (/** @type {string} */ words) => element("h2", {}, words);
  const summaries = /** @type {Record<string, string | undefined>} */ ({
    "current": "The files on disk are what you see.",
    "stale": "The files on disk are not what you see. Publishing will:",
    "read-only": "This shows files that are already on disk.",
  });
  byId("disk").replaceChildren(
    heading(summaries[kind] ?? "The files on disk may be out of date."),
    ...(kind === "stale" && status?.pending ? [listing(status.pending, "write", "remove")] : []),
    ...(status?.published?.count ? [heading("Last published"), listing(status.published, "wrote", "removed")] : []));
}

function announce() {
  const { status } = state;
  if (!status) return;
  if (announced !== undefined && status.publications > announced) {
    const { written = [], removed = [], count = 0 } = status.published ?? {};
    const deeds = [
      written.length > 0 && `wrote ${format.some(written, count - removed.length)}`, removed.length > 0 && `removed ${format.some(removed)}`,
    ].filter(Boolean);
    const done = count > 0 ? `Published: ${deeds.join("; ")}.` : "The files on disk are already current.";
    // In turn, so that it follows the notice of the save that caused it.
    inTurn(async () => say(status.published ? done : "Not published: the files on disk are as they were.", !status.published));
  }
  announced = status.publications;
}

byId("publish").onclick = () => publish();
byId("replace").onclick = () => publish({ force: true });
onEachSave.onchange = () => publish({ onEachSave: onEachSave.checked });
watch(["status", "build", "lost"], showStatus);
watch(["status"], announce);
