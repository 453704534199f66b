import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * Returns the path of the atlaspack program, which is in a package of its own for each platform.
 * @returns {string}
 */
export function binaryPath() {
  const { name, version, optionalDependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  const platform = `${process.platform}-${process.arch}`;
  const holder = `${name}-${platform}`;
  if (!(holder in optionalDependencies)) {
    throw new Error(`atlaspack has no npm package for ${platform}; build it with "go install"`);
  }
  const advice = `run "npm install --save-optional" on atlaspack-npm-${version}-${platform}.tgz, and do not omit optional packages`;
  let found;
  try {
    found = require(`${holder}/package.json`);
  } catch (cause) {
    throw new Error(`the package ${holder} is not installed; ${advice}`, { cause });
  }
  if (found.version !== version) {
    throw new Error(`the package ${holder} is at ${found.version}, and ${name} at ${version}; ${advice}`);
  }
  return require.resolve(`${holder}/${found.program}`);
}
