// Opens each case in Chromium and leaves a screenshot in its folder.
// Usage: node drive.js CHROMIUM SERVER DIR FOLDER...
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [executablePath, server, dir, ...folders] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
try {
  const page = await browser.newPage({ viewport: { width: 512, height: 400 } });
  page.on("console", (message) => console.log(`${message.type()}: ${message.text()}`));
  page.on("pageerror", (error) => console.log(`error: ${error.stack}`));
  for (const folder of folders) {
    console.log(`== ${folder}`);
    await page.goto(`${server}/clients/stage.html`, { timeout: 120_000 });
    const script = await readFile(join(dir, folder, "script.json"), "utf8");
    await page.evaluate(play, [`/${folder}/`, script]).catch((error) => console.log(`error: ${error.message}`));
    await page.screenshot({ path: join(dir, folder, "screenshot.png"), timeout: 120_000 });
  }
} finally {
  await browser.close();
}

/**
 * Runs in the page.
 * @param {[string, string]} args the folder's URL, and its script
 */
async function play([folder, text]) {
  /** @type {import("./shot.js").Script} */
  const script = JSON.parse(text);
  for (const { prototype } of script.lacks ? [WebGLRenderingContext, WebGL2RenderingContext] : []) {
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
      return new RegExp(script.lacks).test(name) ? null : getExtension.call(this, name);
    };
  }
  const { draw } = await import(`/clients/${script.engine.replace(/\d$/, "")}.js`);
  await draw(folder, script);
}
