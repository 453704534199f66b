// Runs "atlaspack preview" on art made for each test, and opens it in Chromium.
// TestPreviewInChromium sets ATLASPACK and CHROMIUM to the two programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

/** @typedef {Record<string, string | Buffer>} Files */
/** @typedef {number[]} Color Red, green, blue and alpha. */

export const [red, green, blue, clear] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]];

const patienceMs = 60_000;
const program = process.env.ATLASPACK ?? "atlaspack";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/**
 * Returns a TGA file, the simplest format with alpha.
 * @param {number} width
 * @param {number} height
 * @param {Color | ((x: number, y: number) => Color)} paint
 */
export function tga(width, height, paint) {
  const file = Buffer.alloc(18 + 4 * width * height);
  file.set([2], 2);
  file.writeUInt16LE(width, 12);
  file.writeUInt16LE(height, 14);
  file.set([32, 0x28], 16);
  for (let i = 0; i < width * height; i++) {
    const [r, g, b, a] = typeof paint === "function" ? paint(i % width, Math.floor(i / width)) : paint;
    file.set([b, g, r, a], 18 + 4 * i);
  }
  return file;
}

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
  dir = fs.mkdtempSync(path.join(os.tmpdir(), "preview-"));

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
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
    return fs.existsSync(path.join(this.dir, name)) ? fs.readFileSync(path.join(this.dir, name), "utf8") : undefined;
  }

  /** @param {string} line Arguments for atlaspack. */
  run(line) {
    execFileSync(program, line.split(" "), { cwd: this.dir, stdio: "pipe" });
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
    await this.page.getByTitle(name, { exact: true }).click();
    await this.shows("#name", name);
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

/**
 * Defines a test. It fails too if the page throws, or asks any other server for anything.
 * @param {string} name
 * @param {{files: Files, before?: string, args?: string}} setting
 * @param {(studio: Studio) => Promise<void>} body
 */
export function scenario(name, { files, before, args = "art" }, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
    page.setDefaultTimeout(patienceMs);
    const studio = new Studio(page);
    studio.write(files);
    if (before) studio.run(before);
    const server = spawn(program, ["preview", "--no-open", "--json", "--port=0", ...args.split(" ")], { cwd: studio.dir, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(server, "exit");
    try {
      const { url } = JSON.parse(String(await Promise.race([once(server.stdout, "data"), exited])));
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      await page.goto(url);
      await page.locator("#status:is([data-kind=live], [data-kind=failed])").waitFor();
      await body(studio);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
      server.kill();
      await exited;
      fs.rmSync(studio.dir, { recursive: true });
    }
  });
}
