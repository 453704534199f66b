// Runs "atlaspack preview" on art made for each test, and opens it in a browser.
// ATLASPACK and TEST_BROWSER name the two programs. With SCREENSHOTS naming a folder,
// each test leaves a picture of its last state there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium, firefox } from "playwright-core";

/** @import {Color} from "./art.js" */
/** @typedef {Record<string, string | Buffer>} Files */

const patienceMs = Number(process.env.PATIENCE_MS ?? 60_000);
const program = process.env.ATLASPACK ?? "atlaspack";

const executablePath = process.env.TEST_BROWSER ?? "/usr/bin/chromium";

// This channel drives an ordinary Firefox, by WebDriver BiDi.
const browser = await (executablePath.includes("firefox")
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  }));
after(() => browser.close());

/**
 * Waits until look gives what is wanted.
 * @param {() => unknown} look
 * @param {unknown} wanted
 */
export async function eventually(look, wanted) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(20)) {
    if (isDeepStrictEqual(await look(), wanted)) return;
  }
  assert.deepEqual(await look(), wanted);
}

/** A folder of art with its page. */
class Studio {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} dir
   */
  constructor(page, dir) {
    this.page = page;
    this.dir = dir;
  }

  /** Ends the program. */
  stop = async () => {};

  /** Opens the same address again. */
  async newTab() {
    const tab = new Studio(await newPage(), this.dir);
    await tab.page.goto(this.page.url());
    return tab;
  }

  /**
   * Waits for a file to hold this, or with undefined to be gone.
   * @param {string} name
   * @param {string | undefined} content
   */
  holds(name, content) {
    return eventually(() => this.read(name), content);
  }

  /**
   * Waits for a notice.
   * @param {RegExp} pattern
   */
  async says(pattern) {
    const matching = async () => {
      const notice = (await this.page.locator("#notice-text").textContent()) ?? "";
      return pattern.test(notice) || notice;
    };
    await eventually(matching, true);
  }

  /**
   * Types in a field, and presses Enter.
   * @param {string} label
   * @param {string} text
   */
  async enter(label, text) {
    await this.field(label).fill(text);
    await this.press("Enter");
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /**
   * Waits for a field to show this.
   * @param {string} label
   * @param {string} value
   */
  reads(label, value) {
    return eventually(() => this.field(label).inputValue(), value);
  }

  /** @param {string} name */
  list(name) {
    return fs.readdirSync(path.join(this.dir, name)).sort();
  }

  /** @param {Files} files */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.dir, name)), { recursive: true });
      fs.writeFileSync(path.join(this.dir, name), content);
    }
  }

  /** @param {string} name */
  read(name) {
    try {
      return fs.readFileSync(path.join(this.dir, name), "utf8");
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT") return undefined;
      throw error;
    }
  }

  /** @param {string} line Arguments for atlaspack. */
  run(line) {
    return execFileSync(program, line.split(" "), { cwd: this.dir, stdio: "pipe", encoding: "utf8" });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Waits for the elements to hold these texts.
   * @param {string} selector
   * @param {string[]} texts
   */
  shows(selector, ...texts) {
    return eventually(() => this.page.locator(selector).allTextContents(), texts);
  }

  /** @param {string} name */
  async choose(name) {
    await this.row(name).click();
    await this.shows("#name", name);
  }

  /** @param {string} name A folder's ends in a slash. */
  row(name) {
    return this.page.locator("#list").getByTitle(name, { exact: true });
  }

  /** @param {string} selector */
  async middleOf(selector) {
    const box = await this.page.locator(selector).boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  /**
   * @param {string} selector
   * @param {number} dx
   * @param {number} dy
   */
  async drag(selector, dx, dy) {
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const [x, y] = await this.middleOf(selector);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 2 });
    await this.page.mouse.up();
  }

  /**
   * Returns the x, y, width and height of the pixels of one colour on a canvas.
   * @param {string} selector
   * @param {Color} color
   */
  extent(selector, color) {
    return this.page.locator(selector).evaluate(async (/** @type {HTMLCanvasElement} */ canvas, wanted) => {
      await new Promise(requestAnimationFrame);
      const pixels = new Uint32Array(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0));
      const [packed] = new Uint32Array(Uint8Array.from(wanted).buffer);
      let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
      for (let i = pixels.indexOf(packed); i >= 0; i = pixels.indexOf(packed, i + 1)) {
        const [x, y] = [i % canvas.width, Math.floor(i / canvas.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
      }
      return right < 0 ? [] : [left, top, right - left + 1, bottom - top + 1];
    }, color);
  }

  /**
   * Like extent, but waits for the colour to appear.
   * @param {string} selector
   * @param {Color} color
   */
  async find(selector, color) {
    await eventually(async () => (await this.extent(selector, color)).length, 4);
    return this.extent(selector, color);
  }
}

async function newPage() {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  page.setDefaultTimeout(patienceMs);
  return page;
}

/**
 * Defines a test. It fails too if the page throws, or asks any other server for anything.
 * @param {string} name
 * @param {{files: Files, before?: string, args?: string}} setting
 * @param {(studio: Studio) => Promise<void>} body
 */
export function scenario(name, { files, before, args = "art" }, body) {
  test(name, async () => {
    const page = await newPage();
    const studio = new Studio(page, fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "preview-"))));
    studio.write(files);
    if (before) studio.run(before);
    const server = spawn(program, ["preview", "--no-open", "--json", "--port=0", ...args.split(" ")], { cwd: studio.dir, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(server, "exit");
    studio.stop = async () => void (server.kill(), await exited);
    try {
      const { url } = JSON.parse(String(await Promise.race([once(server.stdout, "data"), exited])));
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      await page.goto(url);
      await page.locator("#status:not([data-kind=building]):visible, #welcome-choose:visible").first().waitFor();
      await body(studio);
      assert.deepEqual(faults, []);
    } finally {
      if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
      await Promise.all(browser.contexts().map((context) => context.close()));
      await studio.stop();
      fs.rmSync(studio.dir, { recursive: true });
    }
  });
}
