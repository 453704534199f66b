// Follows the server's builds, and shows how the last one went.

import { byId } from "./dom.js";
import * as format from "./format.js";
import { link } from "./model.js";
import { preload } from "./pictures.js";
import { isBehind, show, state, successor, update, watch } from "./state.js";

/** @type {EventSource | undefined} */
let events;
let loading = false;

/** Browsers allow a site only six connections, so a hidden tab gives its one back. */
export function connect() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("events");
  events.onmessage = ({ data }) => {
    update({ status: JSON.parse(data) });
    catchUp();
  };
  events.onerror = () => update({ status: undefined });
}

/** Loads one build at a time, passing over those that come and go meanwhile. */
async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (isBehind()) {
      const response = await fetch("build.json");
      const build = link(await response.json());
      await preload(successor(build).pages);
      show(build, response.headers.get("Revision") ?? "");
    }
  } finally {
    loading = false;
  }
}

/** @returns {[kind: string, text: string]} */
function describeStatus() {
  const { status } = state;
  if (!status) return ["offline", "Not connected"];
  if (status.building || isBehind()) return ["building", "Building…"];
  return status.errors ? ["failed", "Build failed"] : ["live", "Up to date"];
}

watch(["status", "build"], () => {
  [byId("status").dataset.kind, byId("status").textContent] = describeStatus();
  const errors = state.status?.errors ?? [];
  byId("error").hidden = errors.length === 0;
  byId("error-title").textContent = state.build ? "The build failed. This is the last good atlas." : "The build failed.";
  byId("error-text").textContent = linesOf(errors);
  const warnings = state.status?.warnings ?? [];
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings-title").textContent = format.count(warnings.length, "warning");
  byId("warnings-text").textContent = linesOf(warnings);
});

document.addEventListener("visibilitychange", connect);

/** @param {import("./state.js").Diagnostic[]} diagnostics */
function linesOf(diagnostics) {
  return diagnostics.map(({ file, line, text }) => [file, line && `line ${line}`, text].filter(Boolean).join(": ")).join("\n");
}
