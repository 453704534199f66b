import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { builds, follow } from "./builds.js";

/**
 * @typedef {object} Options
 * @property {string} [project] The folder of atlaspack.toml, from Vite's root, which is the default.
 * @property {string[]} [args] More flags for "atlaspack build".
 */

/**
 * Builds the atlases before the game. In the dev server it builds again on each
 * save and reloads the page, or shows what is wrong. Under "vite build --watch"
 * each save builds the game again.
 * @param {Options} [options]
 * @returns {import("vite").Plugin[]}
 */
export default function atlaspack({ project = ".", args = [] } = {}) {
  /** @type {WeakMap<object, AbortController>} A restart opens the next server before it closes the last. */
  const watchers = new WeakMap();
  return [
    buildPlugin(project, args),
    {
      name: "atlaspack:serve",
      apply: "serve",
      async configureServer(server) {
        const watcher = new AbortController();
        watchers.set(server.environments.client, watcher);
        const folder = path.resolve(server.config.root, project);
        // No page is served before its atlases exist.
        await follow(folder, args, watcher.signal, reporter(server, folder));
      },
      closeBundle() {
        watchers.get(this.environment)?.abort();
      },
    },
  ];
}

/**
 * @param {string} project
 * @param {string[]} args
 * @returns {import("vite").Plugin}
 */
function buildPlugin(project, args) {
  /** @type {Promise<ArtWatch> | undefined} */
  let watching;
  return {
    name: "atlaspack:build",
    apply: "build",
    async buildStart() {
      const folder = path.resolve(this.environment.config.root, project);
      const tell = (/** @type {import("./builds.js").Build} */ { error, notes = [] }) => {
        if (error) this.error(error);
        for (const note of notes) this.warn(note);
      };
      if (this.meta.watchMode) {
        const watch = await (watching ??= watchArt(folder, args));
        this.addWatchFile(watch.signalFile);
        tell(watch.latest);
      } else {
        for await (const build of builds(folder, args)) tell(build);
      }
    },
    async closeWatcher() {
      (await watching)?.stop();
      watching = undefined;
    },
  };
}

/** @typedef {{latest: import("./builds.js").Build, signalFile: string, stop: () => void}} ArtWatch */

/**
 * Keeps the atlases current. Vite starts a build only for a file that it knows, which
 * new art is not, so each report changes one file for it to watch.
 * @param {string} folder
 * @param {string[]} args
 */
async function watchArt(folder, args) {
  const temporary = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "atlaspack-")));
  const watcher = new AbortController();
  const stop = () => {
    watcher.abort();
    process.off("exit", stop);
    fs.rmSync(temporary, { recursive: true, force: true });
  };
  process.once("exit", stop);
  /** @type {ArtWatch} */
  const watch = { latest: {}, signalFile: path.join(temporary, "builds"), stop };
  let reports = 0;
  /** @param {import("./builds.js").Build} build */
  const report = (build) => {
    watch.latest = build;
    if (!watcher.signal.aborted) fs.writeFileSync(watch.signalFile, String(++reports));
  };
  await follow(folder, args, watcher.signal, report).catch((error) => report({ error: error.message }));
  return watch;
}

/**
 * Returns a function that tells the terminal and the open pages of a build.
 * @param {import("vite").ViteDevServer} server
 * @param {string} folder
 * @returns {(build: import("./builds.js").Build) => void}
 */
function reporter({ ws, watcher, config: { logger } }, folder) {
  /** @type {import("vite").ErrorPayload | undefined} */
  let failure;
  ws.on("connection", () => failure && ws.send(failure));
  return ({ error, diagnostics = [], notes = [], written = [] }) => {
    failure = undefined;
    if (error) {
      const file = diagnostics[0]?.file;
      failure = { type: "error", err: { plugin: "atlaspack", message: error, stack: "", id: file && path.resolve(folder, file) } };
      logger.error(`atlaspack: ${error}`, { timestamp: true });
    } else if (written.length > 0) {
      logger.info(`atlaspack: wrote ${written.length === 1 ? written[0] : `${written.length} files`}`, { timestamp: true });
    }
    for (const note of notes) logger.warn(`atlaspack: ${note}`, { timestamp: true });
    // Vite serves only the public files that it knows of, and its own watcher may be slower than the reload.
    for (const file of written) watcher.emit("add", path.resolve(folder, file));
    // With no page open, Vite would keep the message for the next one, however stale.
    if (ws.clients.size > 0) ws.send(failure ?? { type: "full-reload" });
  };
}
