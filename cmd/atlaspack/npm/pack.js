// Makes the npm tarballs: one with the command and the Vite plugin, and one
// with the program for each platform.
// usage: node pack.js GIT_DESCRIBE OUTPUT GOOS-GOARCH=PROGRAM...

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** @type {Record<string, string>} Go's names that Node spells otherwise. */
const nodeNames = { windows: "win32", amd64: "x64" };

const here = import.meta.dirname;
const [described, output, ...programs] = process.argv.slice(2);
// Before the first tag, "git describe" gives only a hash.
const version = /^v?(\d+\.\d+\.\d+.*)/.exec(described)?.[1] ?? `0.0.0-g${described}`;
const main = JSON.parse(fs.readFileSync(path.join(here, "package/package.json"), "utf8"));

/**
 * @param {string} suffix Ends the tarball's name.
 * @param {object} manifest
 * @param {(folder: string) => void} fill Adds the package's files.
 */
function pack(suffix, manifest, fill) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "atlaspack-npm-"));
  try {
    fill(folder);
    fs.copyFileSync(path.join(here, "../../../LICENSE"), path.join(folder, "LICENSE"));
    fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, version }, null, 2) + "\n");
    const tarball = execFileSync("npm", ["pack", "--loglevel=error"], { cwd: folder, encoding: "utf8" }).trim();
    fs.copyFileSync(path.join(folder, tarball), path.join(output, `atlaspack-npm-${version}${suffix}.tgz`));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

main.optionalDependencies = {};
for (const argument of programs) {
  const [, goos, goarch, file] = /^(\w+)-(\w+)=(.+)/.exec(argument) ?? [];
  const [system, cpu] = [goos, goarch].map((name) => nodeNames[name] ?? name);
  const name = `${main.name}-${system}-${cpu}`;
  const program = system === "win32" ? "atlaspack.exe" : "atlaspack";
  const description = `The atlaspack program for ${system} on ${cpu}`;
  pack(`-${system}-${cpu}`, { name, description, license: main.license, os: [system], cpu: [cpu], preferUnplugged: true, program }, (folder) => {
    fs.copyFileSync(file, path.join(folder, program));
    fs.chmodSync(path.join(folder, program), 0o755);
  });
  main.optionalDependencies[name] = version;
}

pack("", main, (folder) => {
  fs.cpSync(path.join(here, "package"), folder, { recursive: true });
  fs.copyFileSync(path.join(here, "../../../docs/vite.md"), path.join(folder, "README.md"));
  // TypeScript reads no JSDoc inside node_modules.
  execFileSync(path.join(here, "node_modules/.bin/tsc"), ["--project", path.join(here, "tsconfig.types.json"), "--outDir", folder], { stdio: "inherit" });
});
