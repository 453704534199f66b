// Installs the tarballs in a fresh Vite project, as docs/vite.md says to, and uses them.
// TestTheNpmPackageInAViteProject sets ATLASPACK, its PLATFORM, and TEST_BROWSER.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { createServer, preview } from "vite";

const tools = path.dirname(import.meta.dirname);
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "a game-")));
const browser = await chromium.launch({
  executablePath: process.env.TEST_BROWSER,
  args: ["--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(async () => {
  await browser.close();
  fs.rmSync(root, { recursive: true, maxRetries: 5 });
});

/** @type {(name: string, content: string) => void} */
const save = (name, content) => fs.writeFileSync(path.join(root, name), content);
/** @type {(side: number, color: string) => void} */
const paint = (side, color) => save("art/forest/hero.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="${side}" height="${side}" fill="${color}"/></svg>`);
/** @type {(name: string) => string} */
const installed = (name) => path.join(root, "node_modules", name);
/** @type {(script: string, ...args: string[]) => import("node:child_process").SpawnSyncReturns<string>} */
const run = (script, ...args) => spawnSync(script, args, { cwd: root, encoding: "utf8" });
const [atlaspack, vite] = [installed(".bin/atlaspack"), installed("vite/bin/vite.js")];

/**
 * Waits for a title, through any reloads.
 * @param {import("playwright-core").Page} page
 * @param {string} wanted
 */
async function titled(page, wanted) {
  let title;
  for (const deadline = Date.now() + 120_000; title !== wanted && Date.now() < deadline; await sleep(50)) {
    title = await page.title().catch(String);
  }
  assert.equal(title, wanted);
}

fs.cpSync(path.join(import.meta.dirname, "game"), root, { recursive: true });
for (const folder of ["vendor", "art/forest"]) fs.mkdirSync(path.join(root, folder), { recursive: true });
save("package.json", `{"type": "module"}`);
save("vite.config.ts", `import atlaspack from "@atlaspack/atlaspack/vite";\nexport default { plugins: [atlaspack({ args: ["--padding=4"] })] };`);
// Any file will do as the program of another platform, which npm must pass over.
execFileSync("node", [path.join(tools, "pack.js"), "v1.2.3", "vendor", `${process.env.PLATFORM}=${process.env.ATLASPACK}`, "windows-arm64=index.html"], { cwd: root });
const platforms = fs.readdirSync(path.join(root, "vendor")).filter((name) => name.startsWith("atlaspack-npm-1.2.3-"));
for (const args of [["--save-optional", ...platforms.map((name) => `./vendor/${name}`)], ["--save-dev", "./vendor/atlaspack-npm-1.2.3.tgz"]]) {
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", ...args], { cwd: root });
}
for (const name of ["vite", "pixi.js", "@types"]) fs.symlinkSync(path.join(tools, "node_modules", name), installed(name));

test("npm installs this platform's program alone, and the command ends as it does", async () => {
  assert.deepEqual(fs.readdirSync(installed("@atlaspack")), ["atlaspack", `atlaspack-${process.platform}-${process.arch}`]);
  assert.match(run(atlaspack, "formats").stdout, /pixi/);
  assert.equal(run(atlaspack, "build", "--no-such-flag").status, 2);

  paint(8, "red");
  const watcher = spawn(atlaspack, ["build", "--watch", "--json"], { cwd: root });
  await once(watcher.stdout, "data");
  watcher.kill();
  assert.deepEqual(await once(watcher, "close"), [0, null]);
});

test("a missing program is named, with the way out", () => {
  const holder = installed(`@atlaspack/atlaspack-${process.platform}-${process.arch}`);
  fs.renameSync(holder, `${holder}-away`);
  const { status, stderr } = run(atlaspack, "formats");
  fs.renameSync(`${holder}-away`, holder);
  assert.equal(status, 1);
  assert.match(stderr, /is not installed; run "npm install --save-optional" on atlaspack-npm-1\.2\.3-/);
});

test("TypeScript knows the plugin's options", () => {
  save("wrong.ts", `import atlaspack from "@atlaspack/atlaspack/vite";\natlaspack({ args: 4 });`);
  const { stdout } = run(path.join(tools, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "vite.config.ts", "wrong.ts");
  assert.match(stdout, /^wrong\.ts\(2,.*'string\[\]'\.\s*$/);
});

test("vite build packs the art into the game, and fails if it cannot", async (t) => {
  fs.rmSync(path.join(root, "public"), { recursive: true, force: true });
  save("art/forest/broken.png", "not a picture");
  const failed = run(vite, "build");
  fs.rmSync(path.join(root, "art/forest/broken.png"));
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /broken\.png/);

  paint(10, "blue");
  const built = run(vite, "build");
  assert.equal(built.status, 0, built.stderr);
  const server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  const page = await browser.newPage();
  t.after(() => Promise.all([page.close(), server.close()]));
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await titled(page, "10x10 0,0,255,255");
});

test("vite build --watch follows the art, through a failure", async (t) => {
  paint(10, "blue");
  const watcher = spawn(vite, ["build", "--watch", "--no-minify"], { cwd: root });
  const closed = once(watcher, "close");
  t.after(() => (watcher.kill(), closed));
  let printed = "";
  for (const stream of [watcher.stdout, watcher.stderr]) stream.on("data", (text) => (printed += text));
  /** @param {() => boolean} holds */
  const until = async (holds) => {
    for (const deadline = Date.now() + 120_000; !holds(); await sleep(50)) assert.ok(Date.now() < deadline, printed);
  };
  const ships = (/** @type {string} */ name) => {
    const folder = path.join(root, "dist/atlases");
    try {
      return fs.readdirSync(folder).some((file) => fs.readFileSync(path.join(folder, file)).includes(name));
    } catch {
      return false; // Vite is clearing the folder.
    }
  };
  await until(() => printed.includes("built in"));
  save("art/forest/newcomer.svg", "not a picture");
  await until(() => printed.includes("newcomer.svg"));
  fs.copyFileSync(path.join(root, "art/forest/hero.svg"), path.join(root, "art/forest/newcomer.svg"));
  await until(() => ships("newcomer"));
  fs.rmSync(path.join(root, "art/forest/newcomer.svg"));
  await until(() => ships("hero") && !ships("newcomer"));
});

test("the dev server reloads on each save, and shows a failure until it is mended", async (t) => {
  fs.rmSync(path.join(root, "public/atlases"), { recursive: true, force: true });
  paint(8, "red");
  const server = await createServer({ root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  t.after(() => Promise.all([page.close(), server.close()]));
  await page.goto((await server.listen()).resolvedUrls?.local[0] ?? "");
  await titled(page, "8x8 255,0,0,255");
  paint(12, "lime");
  await titled(page, "12x12 0,255,0,255");

  const overlay = page.locator("vite-error-overlay .message-body", { hasText: "hero.svg.toml" });
  save("art/forest/hero.svg.toml", "pivot = [");
  await overlay.waitFor();
  await page.reload();
  await overlay.waitFor();
  fs.rmSync(path.join(root, "art/forest/hero.svg.toml"));
  await overlay.waitFor({ state: "detached" });
  await titled(page, "12x12 0,255,0,255");
  // A watcher that outlived the server would keep this process from ending.
});

test("a mistaken flag stops the dev server from starting", () => {
  save("mistaken.config.js", `import atlaspack from "@atlaspack/atlaspack/vite";\nexport default { plugins: [atlaspack({ args: ["--paddding"] })] };`);
  const { status, stderr } = run(vite, "--config", "mistaken.config.js");
  assert.equal(status, 1);
  assert.match(stderr, /--paddding/);
});
