// Installs the .vsix that .ci/package wrote to $PACKAGES into a real editor, and uses it through a browser.
// It needs Linux, with code-server and chromium on the PATH, and leaves a screenshot in $PACKAGES.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const packages = path.resolve(process.env.PACKAGES ?? assert.fail("set PACKAGES to the folder that .ci/package wrote"));
const home = fs.mkdtempSync(path.join(os.tmpdir(), "skilllint-editor-"));
const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
const data = path.join(home, ".local/share/code-server");
const extensions = path.join(home, "extensions");
const description = "Files invoices by month. Use when: the user shares one.";
const brokenSkill = `---\nname: invoices\ndescription: ${description}\n---\n\nFollow [the steps](steps.md).\n`;
const fixedSkill = brokenSkill.replace(description, `"${description}"`);

/** @type {import("node:child_process").ChildProcess} */
let editor;
/** @type {import("playwright-core").Browser} */
let browser;
let address = "";

/**
 * @param {string} file
 * @param {string} text
 */
function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: 0o755 });
}

/** @param {() => unknown} condition */
async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(200)) {
    assert.ok(Date.now() < deadline, `this never came true: ${condition}`);
  }
}

/** @param {string} text */
const logsHave = (text) => spawnSync("grep", ["-rqF", text, path.join(data, "logs")]).status === 0;
const serverRuns = (args = "lsp") => spawnSync("pgrep", ["-f", `${extensions}/.*/skilllint ${args}`]).status === 0;

/**
 * Opens a folder, untrusted, and one of its files.
 * @param {string} folder
 * @param {string} file
 */
async function open(folder, file) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 } });
  page.setDefaultTimeout(60_000);
  const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${path.join(folder, file)}`]]);
  await page.goto(`${address}?${new URLSearchParams({ folder, payload })}`);
  await page.getByRole("button", { name: "No, I don't trust the authors" }).click();
  await page.locator(".editor-instance .view-lines").waitFor();
  return page;
}

/** @param {string} name */
async function openBrokenSkill(name) {
  const folder = path.join(home, name);
  const skill = path.join(folder, "invoices/SKILL.md");
  write(skill, brokenSkill);
  const page = await open(folder, "invoices/SKILL.md");
  await page.locator(".squiggly-error").first().waitFor();
  return { page, skill };
}

before(async () => {
  const vsix = fs.readdirSync(packages).find((file) => new RegExp(`-linux-${process.arch}-.*\\.vsix$`).test(file));
  assert.ok(vsix, "there is no .vsix for this platform");
  execFileSync("code-server", ["--extensions-dir", extensions, "--install-extension", path.join(packages, vsix)], { env });
  const settings = {
    "files.autoSave": "off",
    "chat.disableAIFeatures": true,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "editor.codeActionsOnSave": { "source.fixAll.skilllint": "explicit" },
  };
  write(path.join(data, "User/settings.json"), JSON.stringify(settings));
  const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"];
  editor = spawn("code-server", ["--extensions-dir", extensions, ...flags], { env, detached: true });
  editor.stderr?.resume();
  editor.stdout?.on("data", (text) => (address ||= String(text).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0] ?? ""));
  await until(() => address);
  browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
});

after(async () => {
  await browser?.close();
  if (editor?.pid) {
    process.kill(-editor.pid, "SIGKILL");
    await once(editor, "close");
  }
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 3 });
});

test("a workspace with no skill starts no server", async () => {
  const folder = path.join(home, "plain");
  write(path.join(folder, "README.md"), "# Notes\n");
  const page = await open(folder, "README.md");
  await until(() => logsHave("_doActivateExtension skilllint.skilllint"));
  await sleep(5000);
  assert.ok(!serverRuns());
  await page.close();
});

test("a finding is shown and fixed, and a new file clears another", async () => {
  const { page, skill } = await openBrokenSkill("skills");
  await page.locator(".codelens-decoration", { hasText: "body tokens" }).waitFor();
  assert.ok(serverRuns());
  await page.locator("#status\\.problems").click();
  const problems = page.locator(".markers-panel .monaco-list-row");
  await problems.getByText("link-missing").waitFor();

  await problems.getByText("yaml-").dblclick();
  await page.locator(".editor-instance [class*=codicon-gutter-lightbulb]").click();
  await page.locator(".action-widget").getByText("quotes").waitFor();
  await page.screenshot({ path: path.join(packages, "editor.png") });
  await page.keyboard.press("Enter");
  await problems.getByText("yaml-").waitFor({ state: "detached" });
  await page.keyboard.press("Control+s");
  await until(() => fs.readFileSync(skill, "utf8") === fixedSkill);

  write(path.join(skill, "../steps.md"), "Sort them by date.\n");
  await problems.getByText("link-missing").waitFor({ state: "detached" });
  await page.close();
});

test("saving applies the safe fixes", async () => {
  const { page, skill } = await openBrokenSkill("saved");
  await page.locator(".editor-instance .view-lines").click();
  await page.keyboard.press("Control+s");
  await until(() => fs.readFileSync(skill, "utf8") === fixedSkill);
  await page.close();
});

test("a workspace's own program runs only once the workspace is trusted", async () => {
  const folder = path.join(home, "stranger");
  const marker = path.join(folder, "ran");
  write(path.join(folder, "tool"), `#!/bin/sh\ntouch '${marker}'\nexec '${extensions}'/skilllint.*/skilllint "$@" --stdio\n`);
  write(path.join(folder, ".vscode/settings.json"), JSON.stringify({ "skilllint.path": "./tool" }));
  const { page } = await openBrokenSkill("stranger");
  assert.ok(!fs.existsSync(marker));

  await page.locator("#status\\.workspaceTrust").click();
  await page.getByRole("button", { name: /^Trust\b/ }).first().click();
  await until(() => fs.existsSync(marker) && serverRuns("lsp --stdio"));

  write(path.join(folder, ".vscode/settings.json"), JSON.stringify({ "skilllint.path": "./mistyped" }));
  await page.locator(".notifications-toasts").getByText("./mistyped").first().waitFor();
  assert.ok(!serverRuns("lsp --stdio"));
  await page.close();
});
