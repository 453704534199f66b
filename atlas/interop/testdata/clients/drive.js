// Opens each case in Chromium and leaves a screenshot in its folder.
// Usage: node drive.js CHROMIUM SERVER DIR FOLDER:ENGINE...
import { join } from "node:path";
import { chromium } from "playwright-core";

const [executablePath, server, dir, ...cases] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
try {
  const page = await browser.newPage({ viewport: { width: 512, height: 400 } });
  page.on("console", (message) => console.log(message.text()));
  page.on("pageerror", (error) => console.log(error.stack));
  for (const [folder, engine] of cases.map((each) => each.split(":"))) {
    console.log(`== ${folder}`);
    await page.goto(`${server}/clients/stage.html`, { timeout: 120_000 });
    await page.evaluate(
      async ([folder, engine]) => {
        const shots = await (await fetch(`/${folder}/shots.json`)).json();
        const { draw } = await import(`/clients/${engine.replace(/\d$/, "")}.js`);
        await draw(`/${folder}/`, shots, engine);
      },
      [folder, engine],
    );
    await page.screenshot({ path: join(dir, folder, "screenshot.png"), timeout: 120_000 });
  }
} finally {
  await browser.close();
}
