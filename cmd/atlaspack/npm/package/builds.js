import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { binaryPath } from "./binary.js";

/**
 * A line of "atlaspack build --json". Paths start at the project's folder.
 * @typedef {object} Build
 * @property {string} [error] Set if the build failed.
 * @property {{file?: string, line?: number}[]} [diagnostics]
 * @property {string[]} [notes]
 * @property {string[]} [written]
 * @property {string[]} [removed]
 */

/**
 * Runs "atlaspack build" in a folder, and yields each build that it reports. It
 * throws if the program fails without a report, as for an unknown flag.
 * @param {string} folder
 * @param {string[]} args
 * @param {AbortSignal} [signal] Ends the program.
 * @returns {AsyncGenerator<Build, void>}
 */
export async function* builds(folder, args, signal) {
  const child = spawn(binaryPath(), ["build", "--json", ...args], { cwd: folder, stdio: ["ignore", "pipe", "pipe"], signal });
  const stop = () => child.kill();
  process.once("exit", stop);
  const mostMessage = 4000;
  let message = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (message = (message + text).slice(-mostMessage)));
  child.on("error", (error) => (message = `cannot run atlaspack in ${folder}: ${error.message}`));
  const closed = new Promise((resolve) => child.on("close", resolve));
  try {
    for await (const line of createInterface(child.stdout)) yield JSON.parse(line);
    if ((await closed) !== 0 && !signal?.aborted) throw new Error(message.trim() || "atlaspack was stopped");
  } finally {
    process.off("exit", stop);
    stop();
  }
}

/**
 * Runs "atlaspack build --watch", and reports each build. It returns after the first.
 * @param {string} folder
 * @param {string[]} args
 * @param {AbortSignal} signal
 * @param {(build: Build) => void} report
 */
export async function follow(folder, args, signal, report) {
  const reports = builds(folder, ["--watch", ...args], signal);
  const first = await reports.next();
  if (!first.done) report(first.value);
  (async () => {
    for await (const build of reports) report(build);
  })().catch((error) => report({ error: `atlaspack no longer watches; restart Vite\n${error.message}` }));
}
