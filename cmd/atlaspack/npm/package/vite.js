import path from "node:path";
import { builds } from "./builds.js";

/**
 * @typedef {object} Options
 * @property {string} [project] The folder of atlaspack.toml, from Vite's root, which is the default.
 * @property {string[]} [args] More flags for "atlaspack build".
 */

/**
 * Builds the atlases before the game. In the dev server it builds again on each
 * save and reloads the page, or shows what is wrong.
 * @param {Options} [options]
 * @returns {import("vite").Plugin[]}
 */
export default function atlaspack({ project = ".", args = [] } = {}) {
  /** @type {WeakMap<object, AbortController>} A restart opens the next server before it closes the last. */
  const watchers = new WeakMap();
  return [
    {
      name: "atlaspack:build",
      apply: "build",
      async buildStart() {
        for await (const build of builds(path.resolve(this.environment.config.root, project), args)) {
          if (build.error) this.error(build.error);
          for (const note of build.notes ?? []) this.warn(note);
        }
      },
    },
    {
      name: "atlaspack:serve",
      apply: "serve",
      async configureServer(server) {
        const watcher = new AbortController();
        watchers.set(server.environments.client, watcher);
        const folder = path.resolve(server.config.root, project);
        const reports = builds(folder, ["--watch", ...args], watcher.signal);
        const show = reporter(server, folder);
        // No page is served before its atlases exist.
        const first = await reports.next();
        if (!first.done) show(first.value);
        (async () => {
          for await (const build of reports) show(build);
        })().catch((error) => show({ error: `atlaspack no longer watches; restart Vite\n${error.message}` }));
      },
      closeBundle() {
        watchers.get(this.environment)?.abort();
      },
    },
  ];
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
