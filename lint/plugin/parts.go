package plugin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/hooks"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// parts is what an installer reads of a plugin besides its skills.
type parts struct {
	// hooksFile and serversFile are read without being named.
	hooksFile, serversFile string
	// rootVariables stand for the plugin's folder in a command.
	rootVariables []string
	// events are those of its hooks. Without them, hooks are not checked.
	events []string
	// guards are the events for which a hook that cannot be read takes the whole plugin with it.
	guards []string
}

const defaultHooksFile = "hooks/hooks.json"

// checkParts checks hooks and MCP servers for their shape and for missing scripts.
func (p *Plugin) checkParts(c *checker) {
	if !p.IsMeant {
		return
	}
	if p.Installer.parts.events != nil {
		for _, file := range p.partFiles(c, "hooks", p.Installer.parts.hooksFile, BadHook) {
			p.checkHooksFile(file)
		}
		for _, inline := range slices.DeleteFunc(slices.Clone(itemsOf(p.fields().Get("hooks"))), isString) {
			p.checkInlineHooks(c, inline)
		}
	}
	for _, file := range p.partFiles(c, "mcpServers", p.Installer.parts.serversFile, BadServer) {
		// The file may have the servers at its top.
		p.checkServers(file, cmp.Or(file.doc.Root.Get("mcpServers"), file.doc.Root))
	}
	p.checkServers(c, p.fields().Get("mcpServers"))
}

// partFiles opens the file that is read by default, and those that the manifest names under a key.
func (p *Plugin) partFiles(c *checker, key, byDefault string, kind Kind) (files []*checker) {
	if byDefault == "" {
		return nil
	}
	isOpen := map[string]bool{}
	open := func(name string) {
		name = path.Clean(name)
		if target := c.resolve(name); target.Exists() && target.Kind == tree.File && !isOpen[name] {
			isOpen[name], files = true, append(files, c.open(name, kind))
		}
	}
	open(byDefault)
	for _, item := range stringsOf(p.fields().Get(key)) {
		if strings.HasSuffix(item.Text, ".json") && !leaves(item.Text) {
			open(item.Text)
		}
	}
	return files
}

func (p *Plugin) isGuard(event string) bool { return slices.Contains(p.Installer.parts.guards, event) }

func (p *Plugin) checkHooksFile(c *checker) {
	root := c.doc.Root
	for _, f := range root.Entries() {
		if slices.Contains(p.Installer.parts.events, f.Key) && len(itemsOf(f.Value)) > 0 {
			p.hookChecker(c, f.Key).report(BadHook, f.KeySpan, "`%s` has to be inside the file's `hooks` object", f.Key)
		}
	}
	p.checkHooks(c, root.Get("hooks"))
}

func (p *Plugin) checkInlineHooks(c *checker, inline *value) {
	wrapper := inline.Field("hooks")
	if !wrapper.Value.Is(frontmatter.Map) || p.Installer.parts.guards == nil {
		p.checkHooks(c, cmp.Or(wrapper.Value, inline))
		return
	}
	if slices.ContainsFunc(wrapper.Value.Fields, func(f field) bool { return p.isGuard(f.Key) }) {
		c = c.leadingTo(RefusesPlugin)
	}
	c.report(BadHook, wrapper.KeySpan, "in a manifest, the events go directly in `hooks`, with no second `hooks` around them")
}

func (p *Plugin) hookChecker(c *checker, event string) *checker {
	if p.isGuard(event) {
		return c.leadingTo(LoadsNothing)
	}
	return c
}

func (p *Plugin) checkHooks(c *checker, events *value) {
	config := hooks.Read(events, p.Installer.parts.events)
	namesGuard := func(entry *value) bool { return p.isGuard(entry.Get("event").Scalar()) }
	for i, fault := range config.Faults {
		if i == maxProblems {
			c.reportRest(fault.Span)
			break
		}
		problem := p.hookChecker(c, fault.Event).report(BadHook, fault.Span, "%s", fault.Message)
		switch {
		case fault.Event == "" && slices.ContainsFunc(itemsOf(events), namesGuard) && p.Installer.parts.guards != nil:
			problem.Effect = LoadsNothing
		case events.Is(frontmatter.List) && len(events.Items) == 0:
			problem.Doubt = LikelyMeant // no hook is lost
		case fault.Kind != hooks.UnknownEvent:
		case p.isShared():
			problem.Effect = Ignores // it may be another client's event
		case fault.Meant != "":
			problem.withFix("write "+fault.Meant, false, source.Replace(fault.Span, jsonfile.Encode(fault.Meant)))
		}
	}
	p.checkScripts(c, BadHook, config.Commands)
}

// isShared reports whether the folder also has a manifest for another client.
func (p *Plugin) isShared() bool {
	return slices.ContainsFunc(p.folder.Manifests, func(name string) bool { return !slices.Contains(p.Installer.own, name) })
}

func (p *Plugin) checkServers(c *checker, servers *value) {
	isInManifest := c.doc == p.Manifest
	for _, server := range servers.Entries() {
		isAddressed := func(key string) bool { return server.Value.Get(key) != nil }
		isReachable := slices.ContainsFunc([]string{"command", "url", "httpUrl", "type"}, isAddressed)
		if server.Value.Is(frontmatter.Map) && !isReachable && !isInManifest {
			c.report(BadServer, server.KeySpan, "the server %s has neither a `command` nor a `url`", phrase.Quote(server.Key))
		}
		p.checkScripts(c, BadServer, hooks.CommandsOf(server.Value))
	}
}

var scriptName = search.Pattern(`\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat)$`)

func (p *Plugin) checkScripts(c *checker, kind Kind, commands []hooks.Command) {
	for _, command := range commands {
		// A command that tests for its script expects it to be missing at times.
		if search.ContainsAny(command.Text, "[ -", "test -") {
			continue
		}
		for _, variable := range p.Installer.parts.rootVariables {
			for _, script := range command.Paths(variable) {
				isInstalledLater := strings.Contains(script, "node_modules/") || strings.Contains(script, "venv/")
				if scriptName().MatchString(script) && !isInstalledLater && !c.exists(script) {
					c.report(kind, command.Span, "the script %s is not in the plugin", phrase.Quote(script))
				}
			}
		}
	}
}
