// Requests to the server, and what the page says of how they went.

import { byId } from "./dom.js";
import { withShortPaths } from "./format.js";
import { watch } from "./state.js";

const noticeMs = 5000;

/** The server understood a request, and would not do it. */
export class Refusal extends Error {}

/** Requests go one at a time, so that each finds what the last one left. */
let queue = Promise.resolve();
let noticeTimer = 0;

/**
 * Runs a task after all that were given before it.
 * @param {() => Promise<void>} task
 */
export function inTurn(task) {
  queue = queue.then(task).catch(reportError);
}

/**
 * Returns a function that has a task run in turn, unless it is already waiting to.
 * @param {() => Promise<void>} task
 */
export function onceInTurn(task) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    inTurn(() => {
      waiting = false;
      return task();
    });
  };
}

/**
 * @param {string} path
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(path, request) {
  const response = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) })
    .catch(() => Promise.reject(new Error("atlaspack is not running")));
  if (!response.ok) throw new Refusal((await response.text()).trim());
  return response.json();
}

/** @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows a notice. That of a failure stays until the next, or until it is closed.
 * @param {string} text
 */
export function say(text, failed = false) {
  byId("notice-text").textContent = withShortPaths(text);
  byId("notice").hidden = false;
  byId("notice").classList.toggle("failed", failed);
  clearTimeout(noticeTimer);
  if (!failed) noticeTimer = window.setTimeout(closeNotice, noticeMs);
}

function closeNotice() {
  byId("notice").hidden = true;
}

byId("close-notice").onclick = closeNotice;
watch(["opened"], closeNotice);
