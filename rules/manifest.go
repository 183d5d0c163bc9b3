package rules

import (
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

const fromInstallers = "Measured behaviour of the clients' installers (docs/plugins.md)"

// Pieces of the examples.
const (
	marketplaceAt  = "-- .claude-plugin/marketplace.json --\n"
	marketplaceTop = `{"name": "ledger", "owner": {"name": "Example"}, "plugins": [`
	marketplace    = marketplaceAt + marketplaceTop + "\n" +
		`  {"name": "books", "source": "./", "skills": ["./skills/invoices"]}` + "\n]}\n"
	pluginAt      = "-- .claude-plugin/plugin.json --\n"
	codexPluginAt = "-- .codex-plugin/plugin.json --\n"
	withReceipts  = "-- skills/receipts/SKILL.md --\n" + otherSkill
	inExtras      = "-- extras/receipts/SKILL.md --\n" + otherSkill
)

var manifestInvalid = &lint.Rule{
	ID: "manifest-invalid", Severity: lint.Error, Fixable: true, Source: "RFC 8259. " + fromInstallers,
	Summary: "The manifest of a plugin or a marketplace cannot be read.",
	Why: "None of the plugin's skills is installed. " +
		"No client takes comments or trailing commas, and only Claude Code takes a byte order mark.",
	Bad: inSkill + pluginAt + `{"name": "books",}` + "\n", Good: inSkill + withPlugin,
	RunAll: reportsProblems(plugin.Unreadable),
}

var manifestField = &lint.Rule{
	ID: "manifest-field", Severity: lint.Error, Fixable: true, Source: fromInstallers,
	Summary: "A field of a manifest is missing, or has a value that its client refuses.",
	Why:     "The client refuses the plugin or the whole marketplace. What it only ignores is a note.",
	Bad:     inSkill + pluginAt + `{"name": "books", "version": 1.2}` + "\n",
	Good:    inSkill + pluginAt + `{"name": "books", "version": "1.2"}` + "\n",
	RunAll:  reportsProblems(plugin.BadField),
}

var manifestPath = &lint.Rule{
	ID: "manifest-path", Severity: lint.Error, CoveredBy: manifestMissingPath, Fixable: true, Source: fromInstallers,
	Summary: "A path or a source in a manifest is not in the form that its client takes.",
	Why: "Claude Code and Codex need `./` in front. A source starts from the marketplace's top folder and other paths from " +
		"the plugin's, never from the manifest's own, and none may leave that folder.",
	Bad:    inSkill + inExtras + pluginAt + `{"name": "books", "skills": "extras"}` + "\n",
	Good:   inSkill + inExtras + pluginAt + `{"name": "books", "skills": "./extras"}` + "\n",
	RunAll: reportsProblems(plugin.BadPath),
}

var manifestMissingPath = &lint.Rule{
	ID: "manifest-missing-path", Severity: lint.Error, Fixable: true, Source: fromInstallers,
	Summary: "A manifest lists a plugin, a skill or another part that is not there.",
	Why: "The plugin cannot be installed from there, or comes without the skill. " +
		"A missing skills/ is a warning or a note, since the plugin may have none. A missing command or agent is a warning. " +
		"A path that is wrong only in letter case is fixed.",
	Bad: marketplace + "-- skills/Invoices/notes.txt --\n" + withReceipts, Good: marketplace + inSkill,
	RunAll: reportsProblems(plugin.MissingPath),
}

var manifestMisplaced = &lint.Rule{
	ID: "manifest-misplaced", Severity: lint.Error, Fixable: true, Source: fromInstallers,
	Summary: "A manifest has a name or a place under which its client does not find it.",
	Why:     "The client says that there is nothing to install.",
	Bad:     inSkill + "-- .claude-plugin/market.json --\n" + marketplaceTop + `{"name": "books", "source": "./"}]}` + "\n",
	Good:    inSkill + marketplace,
	RunAll:  reportsProblems(plugin.Misplaced),
}

var pluginSkillLost = &lint.Rule{
	ID: "plugin-skill-lost", Severity: lint.Error, Source: fromInstallers,
	Summary: "A plugin installs without a skill that was plainly meant to ship.",
	Why: "Every client reports success all the same. In Codex and Copilot, `skills` takes the place of the folder skills/, " +
		"while in Claude Code it adds to it, except in an entry whose source is `./`.",
	Bad:    inSkill + inExtras + codexPluginAt + `{"name": "books", "skills": "./extras"}` + "\n",
	Good:   inSkill + inExtras + codexPluginAt + `{"name": "books", "skills": ["./skills", "./extras"]}` + "\n",
	RunAll: reportsProblems(plugin.SkillLost),
}

const hooksAt = inSkill + withPlugin + "-- hooks/hooks.json --\n"

var pluginHooks = &lint.Rule{
	ID: "plugin-hooks", Severity: lint.Error, Fixable: true, Source: fromInstallers,
	Summary: "A plugin's hook has the wrong shape, or its script is missing.",
	Why: "The hook never runs, which is a warning. " +
		"If it is one that guards tools, such as PreToolUse, Claude Code loads nothing from the plugin.",
	Bad:    hooksAt + `{"hooks": {"sessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}}` + "\n",
	Good:   hooksAt + `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}}` + "\n",
	RunAll: reportsProblems(plugin.BadHook),
}

const serversAt = inSkill + withPlugin + "-- .mcp.json --\n"

var pluginServers = &lint.Rule{
	ID: "plugin-mcp", Severity: lint.Error, Fixable: true, Source: fromInstallers,
	Summary: "A plugin's MCP server has the wrong shape, or its script is missing.",
	Why:     "The server never starts, which is a warning. If it is written in the plugin.json, Claude Code refuses the plugin.",
	Bad:     serversAt + `{"mcpServers": {"ledger": {"command": "ledger-mcp"},}}` + "\n",
	Good:    serversAt + `{"mcpServers": {"ledger": {"command": "ledger-mcp"}}}` + "\n",
	RunAll:  reportsProblems(plugin.BadServer),
}

var pluginOtherClient = &lint.Rule{
	ID: "plugin-other-client", Severity: lint.Note, Source: fromInstallers,
	Summary: "A client that the plugin has no manifest for would install less of it.",
	Why: "Codex and Copilot fall back on Claude Code's manifests, and read them in their own way. " +
		"`--client` makes these findings count.",
	Bad: inSkill + inExtras + pluginAt + `{"name": "books", "skills": "./extras"}` + "\n", Good: inSkill + withPlugin,
	RunAll: reportOtherClients,
}

var manifestOmitsSkill = &lint.Rule{
	ID: "manifest-omits-skill", Severity: lint.Note, Source: "https://github.com/amd/skills/issues/145",
	Summary: "A manifest lists the skills one by one, and leaves this one out.",
	Why:     "It was probably added later, and is not installed with the rest.",
	Bad:     marketplace + inSkill + withReceipts, Good: marketplace + inSkill,
	Run: func(p *lint.Pass) {
		if omitting := p.Place.Omitting(); omitting != nil {
			p.Report(p.Fields.Field("name").Span(), "%s lists skills one by one, and leaves out %s",
				tree.Relative(p.Project.Root, omitting.ListedIn()), phrase.Quote(p.Folder()))
		}
	},
}
