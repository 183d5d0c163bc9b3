package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/tree"
)

// grant is one entry of `allowed-tools` or `disallowed-tools`.
type grant struct {
	key string
	// value is the string that it is part of.
	value *frontmatter.Value
	text  string
}

func (g grant) tool() string {
	name, _, _ := strings.Cut(g.text, "(")
	return name
}

// maxGrants is more than any skill lists, and bounds the work of finding each in the text.
const maxGrants = 500

func grantsOf(p *lint.Pass) (grants []grant) {
	for _, key := range []string{"allowed-tools", "disallowed-tools"} {
		values := []*frontmatter.Value{p.Fields.Get(key)}
		if values[0].Is(frontmatter.List) {
			values = rejoinable(values[0])
		}
		for _, v := range values {
			entries, _ := splitTools(v.Scalar())
			for _, text := range entries {
				if len(grants) == maxGrants {
					p.StopAfter(maxGrants, "tools")
					return grants
				}
				grants = append(grants, grant{key, v, text})
			}
		}
	}
	return grants
}

// rejoinable returns a list's items, or none if YAML has cut one at a comma, as in [Bash(a, b)]. Clients join them again.
func rejoinable(list *frontmatter.Value) []*frontmatter.Value {
	closesEarlier := func(item *frontmatter.Value) bool {
		return strings.Count(item.Text, ")") > strings.Count(item.Text, "(")
	}
	if list.Bracketed && slices.ContainsFunc(list.Items, closesEarlier) {
		return nil
	}
	return list.Items
}

func (g grant) report(p *lint.Pass, marked, format string, args ...any) *lint.Finding {
	span, _ := spanIn(p, g.value, marked)
	return p.Report(span, format, args...)
}

func namesTools(c *client.Client) bool { return c.Tools != nil }

var allowedToolsSyntax = &lint.Rule{
	ID: "allowed-tools-syntax", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "An entry of `allowed-tools` or `disallowed-tools` does not parse.",
	Why: "An entry with a bracket that never closes matches nothing, and takes the entries after it along. " +
		"With a space before the bracket, the tool is approved for everything.",
	Bad:  opening + described + "allowed-tools: Read Bash (git status)\n" + closing,
	Good: opening + described + "allowed-tools: Read Bash(git status)\n" + closing,
	Run: func(p *lint.Pass) {
		var previous grant
		for _, g := range grantsOf(p) {
			checkGrantSyntax(p, previous, g)
			previous = g
		}
	},
}

func checkGrantSyntax(p *lint.Pass, previous, g grant) {
	opened, closed := strings.Count(g.text, "("), strings.Count(g.text, ")")
	switch quoted := phrase.Quote(g.text); {
	case g.text[0] == '(' && previous.value == g.value && isWholeTool(previous.text):
		spaced, joined := previous.text+" "+g.text, previous.text+g.text
		g.report(p, spaced, "with the space, %s stands for the whole of %s; write %s",
			phrase.Quote(spaced), phrase.Quote(previous.text), phrase.Quote(joined)).
			WithFix(respellValue(p, g.key, g.value, spaced, joined))
	case opened > 0 && closed == 0, opened > closed && g.tool() != "" && swallowsTool().MatchString(g.text):
		g.report(p, g.text, "the bracket in %s never closes, so `%s` matches nothing from there on; add the `)`", quoted, g.key)
	case opened == 0 && closed > 0, strings.HasSuffix(g.text, "))") && closed > opened:
		g.report(p, g.text, "%s has a `)` that closes nothing, so it matches nothing; add the `(`, or remove it", quoted)
	}
}

// swallowsTool matches an entry that has run into the next one. A lone bracket within a command is allowed.
var swallowsTool = search.Pattern(`[ ,][A-Z]\w+\(`)

func isWholeTool(entry string) bool {
	return client.All.Any(func(c *client.Client) bool { return slices.Contains(c.Tools, entry) })
}

var toolMisspelled = &lint.Rule{
	ID: "tool-misspelled", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "`allowed-tools` or `disallowed-tools` has a near miss of a built-in tool.",
	Why: "The entry matches nothing. A name that is only unknown is not reported, since clients add tools. " +
		"Other clients name theirs in lower case, so such a name is reported only in a skill that is not for them.",
	Bad:  opening + described + "allowed-tools: Read Grpe\n" + closing,
	Good: opening + described + "allowed-tools: Read Grep\n" + closing,
	Run: func(p *lint.Pass) {
		grants := grantsOf(p)
		if grants == nil {
			return
		}
		knowers, ceiling := having(p.Targets, namesTools)
		isOnlyForThem := len(p.Targets.Where(namesTools)) == len(p.Targets)
		for _, g := range grants {
			typed := g.tool()
			meant := misspeltName(typed, knowers[0].Tools)
			if meant == "" {
				continue
			}
			isLowerCase := typed == strings.ToLower(typed)
			mayBeAnothers := !isOnlyForThem || bareName(typed) != bareName(meant)
			if isLowerCase && mayBeAnothers {
				continue
			}
			g.report(p, typed, "%s no tool %s, so this entry matches nothing; did you mean `%s`?",
				knowers.Do("have"), phrase.Quote(typed), meant).
				AtMost(ceiling).WithFix(respellValue(p, g.key, g.value, typed, meant))
		}
	},
}

const withServer = withPlugin + "-- .mcp.json --\n{\"mcpServers\": {\"ledger\": {\"command\": \"ledger\"}}}\n" +
	"-- skills/invoices/SKILL.md --\n"

var toolPluginServer = &lint.Rule{
	ID: "tool-plugin-server", Severity: lint.Note, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A tool of the plugin's own MCP server is named without the plugin.",
	Why: "Claude Code calls such a tool `mcp__plugin_PLUGIN_SERVER__TOOL`. " +
		"The short name matches only for a user who has set the server up by hand.",
	Bad:  withServer + opening + described + "allowed-tools: mcp__ledger__post\n" + closing,
	Good: withServer + opening + described + "allowed-tools: mcp__plugin_books_ledger__post\n" + closing,
	Run: func(p *lint.Pass) {
		for _, plugin := range p.Place.Plugins {
			if plugin.Installer.ServersFile != "" {
				checkServerGrants(p, plugin)
				return
			}
		}
	},
}

func checkServerGrants(p *lint.Pass, plugin *discover.Plugin) {
	grants := grantsOf(p)
	servers := sync.OnceValue(func() map[string]bool { return serversOf(p, plugin) })
	for _, g := range grants {
		rest, isOfServer := strings.CutPrefix(g.text, client.ServerToolPrefix)
		server, _, _ := strings.Cut(rest, "__")
		if !isOfServer || !servers()[server] {
			continue
		}
		prefix := client.ServerToolPrefix + client.ServerInPlugin(plugin.Name(), server)
		if slices.ContainsFunc(grants, func(other grant) bool { return strings.HasPrefix(other.text, prefix) }) {
			continue // both names are given
		}
		whole := prefix + rest[len(server):]
		g.report(p, g.text, "%s does not match the plugin's own server, whose tools have the plugin in their names; write %s",
			phrase.Quote(g.text), phrase.Quote(whole)).WithFix(respellValue(p, g.key, g.value, g.text, whole))
	}
}

// serversOf returns the MCP servers that a plugin declares, as they are spelled in a tool's name.
func serversOf(p *lint.Pass, plugin *discover.Plugin) map[string]bool {
	servers := map[string]bool{}
	serversFile := tree.Join(plugin.Dir, plugin.Installer.ServersFile)
	paths := []string{serversFile}
	if plugin.Manifest != nil {
		paths = append(paths, plugin.Manifest.Path)
	}
	for _, path := range paths {
		var content map[string]any
		if file, err := p.Project.Open(path); err != nil || jsonfile.Decode(file, &content) != nil {
			continue
		}
		declared, isWrapped := content["mcpServers"].(map[string]any)
		if !isWrapped && path == serversFile {
			declared = content
		}
		for name := range declared {
			servers[client.ServerInToolName(name)] = true
		}
	}
	return servers
}
