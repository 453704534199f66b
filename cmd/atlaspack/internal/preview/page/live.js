// Follows the server's builds, and shows how the last one went.

import { show, successor } from "./choice.js";
import { byId } from "./dom.js";
import * as format from "./format.js";
import { link } from "./model.js";
import { preload } from "./pictures.js";
import { awaitsImport, isBehind, state, update, watch } from "./state.js";

/** @type {EventSource | undefined} */
let events;
let loading = false;

/** Browsers allow a site only six connections, so a hidden tab gives its one back. */
export function connect() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("events");
  events.onmessage = ({ data }) => {
    const status = JSON.parse(data);
    if (status.opened !== state.opened) show(undefined, "");
    update({ status, opened: status.opened, builds: status.builds, lost: false });
    catchUp();
  };
  events.onerror = () => update({ lost: true });
}

/** Loads one build at a time, passing over those that come and go meanwhile. */
async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (isBehind()) {
      const { opened } = state;
      // If there is no answer, the status will say why.
      const response = await fetch("build.json").catch(() => undefined);
      const described = await response?.json().catch(() => undefined);
      if (!described) return;
      const [, build] = await Promise.all([preload(successor(described)?.pages ?? []), link(described)]);
      if (opened === state.opened) show(build, response?.headers.get("Revision") ?? "");
    }
  } finally {
    loading = false;
  }
}

watch(["status", "build"], () => {
  const { status, build } = state;
  document.title = status?.title ? `${status.title} – atlaspack` : "atlaspack";
  byId("title").textContent = status?.title || "atlaspack";
  const errors = status?.errors ?? [];
  const packing = status?.building || isBehind();
  const idle = awaitsImport() ? "Import the project above to see its art" : errors.length > 0 ? "There is nothing to show yet" : "Turn a folder of art into an atlas";
  byId("welcome").hidden = !status || Boolean(build);
  byId("welcome-title").textContent = packing ? "Packing…" : idle;
  byId("welcome-offer").hidden = packing || awaitsImport();
  byId("error").hidden = errors.length === 0 || awaitsImport();
  byId("error-title").textContent = build ? "The build failed. This is the last good atlas." : "The build failed.";
  byId("error-text").textContent = format.lines(errors);
  const warnings = status?.warnings ?? [];
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings-title").textContent = format.count(warnings.length, "warning");
  byId("warnings-text").textContent = format.lines(warnings);
});

watch(["opened"], () => {
  document.body.classList.toggle("unopened", state.opened === 0);
  update({ query: "", view: "pages" }); // Both were chosen for the last folder.
});

watch(["lost"], () => {
  byId("lost").hidden = !document.body.classList.toggle("lost", state.lost);
});

document.addEventListener("visibilitychange", connect);
