#!/usr/bin/env node
// Starts the binary that npm installed for this platform, and ends as it does.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const windows = process.platform === "win32";
const platform = `${process.platform}-${process.arch}`;

/**
 * Exits with 2, which is skilllint's code for a run that itself failed.
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`skilllint: ${message}`);
  process.exit(2);
}

function findBinary() {
  const name = `@skilllint/${platform}`;
  try {
    return require.resolve(`${name}/skilllint${windows ? ".exe" : ""}`);
  } catch {
    /** @type {{name: string, optionalDependencies?: Record<string, string>}} */
    const manifest = require("./package.json");
    if (!manifest.optionalDependencies?.[name]) {
      fail(`there is no binary for ${platform}; build one with Go: https://github.com/skilllint/skilllint`);
    }
    fail(
      `${name}, which holds the binary for this platform, is not installed. ` +
        "That happens with --omit=optional, or when node_modules or the lock file comes from another platform. " +
        "Run `npm install --include=optional skilllint` here.",
    );
  }
}

/** @type {NodeJS.Signals[]} */
const forwarded = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
for (const signal of forwarded) {
  process.on(signal, () => {
    // A Windows console tells the binary itself, and kill() there would leave it no time to tidy up.
    if (!windows) {
      child.kill(signal);
    }
  });
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start the binary: ${error.message}`));
child.on("exit", (code, signal) => {
  if (signal === null) {
    process.exit(code);
  }
  // Node ignores SIGPIPE, so the code that a shell would report is set first.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
