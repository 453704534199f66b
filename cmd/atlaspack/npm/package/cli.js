#!/usr/bin/env node
// Runs the program for this platform, and ends as it does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { binaryPath } from "./binary.js";

try {
  const child = spawn(binaryPath(), process.argv.slice(2), { stdio: "inherit" });
  // A terminal sends Ctrl-C to both processes, and a second one would cut the program's clean-up short.
  process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, "exit"));
  process.exitCode = code ?? 128 + constants.signals[signal];
} catch (error) {
  console.error(`atlaspack: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
