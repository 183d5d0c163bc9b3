// Runs `skilllint lsp`, from the moment that a file of a skill is open.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// VS Code gives a SKILL.md the language `skill`; older versions and some forks call it `markdown`.
const documentSelector = ["skill", "markdown"].map((language) => ({ scheme: "file", language }));

/** @type {{client: LanguageClient, watchers: vscode.Disposable[]} | undefined} */
let server;

/**
 * Only decides whether the server is worth starting. Which files it speaks of is its own choice.
 * @param {vscode.TextDocument} document
 */
function mayBeInSkill(document) {
  if (!vscode.languages.match(documentSelector, document)) {
    return false;
  }
  if (path.basename(document.fileName).toLowerCase() === "skill.md") {
    return true;
  }
  for (let at = document.fileName; at !== path.dirname(at); at = path.dirname(at)) {
    if (["SKILL.md", "skill.md"].some((name) => fs.existsSync(path.join(path.dirname(at), name)))) {
      return true;
    }
  }
  return false;
}

function command() {
  // Even the user's own setting can be a relative path, and so name a file that the workspace supplies.
  const chosen = vscode.workspace.isTrusted ? vscode.workspace.getConfiguration("skilllint").get("path", "") : "";
  return chosen || path.join(__dirname, process.platform === "win32" ? "skilllint.exe" : "skilllint");
}

function startIfNeeded() {
  if (server || !vscode.workspace.textDocuments.some(mayBeInSkill)) {
    return;
  }
  const watchers = [
    vscode.workspace.createFileSystemWatcher("**/.skilllint.{yaml,yml}"),
    // A file that comes or goes may be the target of a link.
    vscode.workspace.createFileSystemWatcher("**", false, true, false),
  ];
  const client = new LanguageClient(
    "skilllint",
    { command: command(), args: ["lsp"] },
    { documentSelector, synchronize: { fileEvents: watchers } },
  );
  server = { client, watchers };
  client.start().catch(() => {}); // the client has already shown the reason
}

async function stop() {
  const stopping = server;
  server = undefined;
  stopping?.watchers.forEach((watcher) => watcher.dispose());
  await stopping?.client.dispose().catch(() => {}); // one that never started has nothing to stop
}

async function restart() {
  await stop();
  startIfNeeded();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("skilllint.path") && restart()),
    vscode.commands.registerCommand("skilllint.restart", restart),
  );
  startIfNeeded();
}

module.exports = { activate, deactivate: stop };
