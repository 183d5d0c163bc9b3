// Installs the tarballs that .ci/package wrote to $PACKAGES into empty folders, and uses them.
"use strict";

const assert = require("node:assert/strict");
const { execSync, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");

const packages = path.resolve(process.env.PACKAGES ?? assert.fail("set PACKAGES to the folder that .ci/package wrote"));
const example = path.join(__dirname, "../../testdata/example");
const platform = `${process.platform}-${process.arch}`;
const launcher = "node_modules/skilllint/skilllint.js";

/**
 * Returns a new project that has these packages. It is offline, so that nothing can come from a registry instead.
 * @param {string[]} names
 */
function install(...names) {
  const project = fs.mkdtempSync(path.join(os.tmpdir(), "skilllint npm "));
  after(() => fs.rmSync(project, { recursive: true }));
  fs.writeFileSync(path.join(project, "package.json"), "{}");
  const tarballs = names.map((name) => {
    const file = fs.readdirSync(packages).find((file) => new RegExp(`^${name}-\\d.*\\.tgz$`).test(file));
    return `"${path.join(packages, file ?? assert.fail(`there is no tarball of ${name}`))}"`;
  });
  execSync(`npm install --offline --ignore-scripts --cache .cache ${tarballs.join(" ")}`, { cwd: project });
  return project;
}

const project = install("skilllint", `skilllint-${platform}`);

/**
 * Runs the launcher with nothing on the PATH.
 * @param {string[]} args
 * @param {{cwd?: string, input?: string}} [options]
 */
function run(args, options) {
  return spawnSync(process.execPath, args, { cwd: project, env: { PATH: "" }, encoding: "utf8", ...options });
}

test("npx runs the version that was installed", () => {
  const { version } = require(path.join(project, "node_modules/skilllint/package.json"));
  const printed = execSync("npx --offline skilllint --version", { cwd: project, encoding: "utf8" });
  assert.equal(printed.trim().split(" ").at(-1), version);
});

test("the exit code is the binary's", () => {
  assert.equal(run([launcher, path.join(example, "skills/timesheets")]).status, 0);
  const findings = run([launcher, example]);
  assert.equal(findings.status, 1);
  assert.match(findings.stdout, /SKILL\.md/);
  const failure = run([launcher, "no such $folder"]);
  assert.equal(failure.status, 2);
  assert.match(failure.stderr, /no such \$folder/);
});

test("standard input reaches the binary", () => {
  const input = "---\nname: invoices\ndescription: Files invoices by month. Use when the user shares one.\n---\n[a](gone.md)\n";
  assert.match(run([launcher, "-", "--stdin-filename", "invoices/SKILL.md"], { input }).stdout, /link-missing/);
});

/**
 * Starts the language server, signals it once it has answered, and returns how it ended.
 * @param {string} program
 * @param {NodeJS.Signals} signal
 */
async function endOf(program, signal) {
  const server = spawn(path.join(project, program), ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: {} });
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  await once(server.stdout, "data");
  server.kill(signal);
  return once(server, "close");
}

test("a signal ends the launcher as it ends the binary", { skip: process.platform === "win32", timeout: 60_000 }, async () => {
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    assert.deepEqual(await endOf(launcher, signal), await endOf(`node_modules/@skilllint/${platform}/skilllint`, signal));
  }
});

test("a missing binary is explained", () => {
  const cwd = install("skilllint");
  const omitted = run([launcher], { cwd });
  assert.equal(omitted.status, 2);
  assert.match(omitted.stderr, new RegExp(`^skilllint: @skilllint/${platform}, .* is not installed`));
  const unknown = run(["-e", `Object.defineProperty(process, "arch", {value: "mips"}); require("./${launcher}")`], { cwd });
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /^skilllint: there is no binary for \w+-mips/);
});
