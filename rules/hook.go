package rules

import (
	"cmp"
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/hooks"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

const fromHookRuns = "Hooks in a skill's frontmatter, as Claude Code 2.1.358 runs them"

func hookExample(event, command string) string {
	return "-- .claude/skills/invoices/SKILL.md --\n" + opening + described +
		"hooks:\n  " + event + ":\n    - hooks:\n        - type: command\n          command: " + command + "\n" + closing
}

const withGuard = "-- .claude/skills/invoices/scripts/guard.sh --\nexit 0\n"

func runsHooks(c *client.Client) bool { return c.Hooks != nil }

// hooksOf reads the skill's hooks. That they are no map at all is `client-field`'s finding.
func hooksOf(p *lint.Pass) hooks.Config {
	if events := p.Fields.Get("hooks"); events.Is(frontmatter.Map) {
		return hooks.Read(events, hooks.Events)
	}
	return hooks.Config{}
}

var hookShape = &lint.Rule{
	ID: "hook-shape", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromHookRuns,
	Summary: "A hook in the frontmatter has a misspelled event or the wrong shape.",
	Why: "Claude Code loads the skill and drops the hook without a word. " +
		"An event that is only unknown is a note, since clients add events.",
	Bad: hookExample("PostTooluse", "make check"), Good: hookExample("PostToolUse", "make check"),
	Run: func(p *lint.Pass) {
		for _, fault := range hooksOf(p).Faults {
			runners, ceiling := having(p.Targets, runsHooks)
			meant := misspeltName(fault.Event, hooks.Events)
			switch {
			case fault.Kind != hooks.UnknownEvent:
				p.Report(fault.Span, "%s; as it is, %s it", fault.Message, runners.Do("drop")).AtMost(ceiling)
			case meant != "":
				f := p.Report(fault.Span, "%s is not a hook event, so its hooks never run; did you mean `%s`?",
					phrase.Quote(fault.Event), meant)
				f.AtMost(ceiling)
				if p.Fields.Get("hooks").Get(meant) == nil {
					f.WithFix(setField(p, "hooks", fault.Span, meant, "write `"+meant+"`"))
				}
			case fault.Event == "hooks":
				p.Report(fault.Span,
					"the events go directly under `hooks`; with this second `hooks`, none of them runs").AtMost(ceiling)
			default:
				p.Report(fault.Span, "%s", fault.Message).At(lint.Note)
			}
		}
	},
}

var hookCommand = &lint.Rule{
	ID: "hook-command", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromHookRuns,
	Summary: "A hook in the frontmatter cannot find its script.",
	Why: "A hook runs in the project's folder, and `${CLAUDE_SKILL_DIR}` is empty there. " +
		"`${CLAUDE_PLUGIN_ROOT}` is the plugin's root, or the skill's folder if it is in no plugin.",
	Bad:  hookExample("Stop", "sh ${CLAUDE_SKILL_DIR}/scripts/guard.sh") + withGuard,
	Good: hookExample("Stop", "sh ${CLAUDE_PLUGIN_ROOT}/scripts/guard.sh") + withGuard,
	Run: func(p *lint.Pass) {
		for _, command := range hooksOf(p).Commands {
			runners, ceiling := having(p.Targets, runsHooks)
			h := skillHook{p, command, runners[0].Hooks}
			if f := h.check(); f != nil {
				f.AtMost(ceiling)
			}
		}
	},
}

// skillHook is one command of a skill's hooks.
type skillHook struct {
	p *lint.Pass
	hooks.Command
	variables *client.HookVariables
}

// check reports the first thing that keeps the command from running.
func (h skillHook) check() *lint.Finding {
	if strings.Contains(h.Text, "${"+h.variables.Refused+"}") {
		return h.p.Report(h.Span, "a skill's hook that names `${%s}` is not run; move it to the plugin's hooks",
			h.variables.Refused)
	}
	mayDoWithout := hasFallback(h.Text)
	if mayDoWithout && search.ContainsAny(h.Text, "$HOME", "~/", h.variables.Home, h.variables.Project) {
		return nil
	}
	if f := h.checkEmptyVariable(); f != nil {
		return f
	}
	if mayDoWithout || strings.Contains(h.Text, "cd ") {
		return nil
	}
	for _, name := range h.Paths(h.variables.Home) {
		// A skill that has no manifest here may still be listed by a marketplace elsewhere.
		if lacks(h.p, h.home(), name) && lacks(h.p, h.p.PluginRoot(), name) {
			return h.p.Report(h.Span, "this hook runs %s, which does not exist%s",
				phrase.Quote("${"+h.variables.Home+"}/"+name), h.adviceFor(name))
		}
	}
	return h.checkProjectPaths()
}

func (h skillHook) checkEmptyVariable() *lint.Finding {
	empty := h.variables.Empty
	for _, written := range []string{"${" + empty + "}", "$" + empty} {
		if !strings.Contains(h.Text, written) || strings.Contains(h.Text, empty+"=") {
			continue
		}
		value := &frontmatter.Value{Span: h.Span}
		f := h.p.Report(h.Span, "`%s` is empty in a hook; write %s", written, phrase.Quote(h.skillFolder()))
		return f.WithFix(respellValue(h.p, "hooks", value, written, h.skillFolder()))
	}
	return nil
}

// checkProjectPaths looks for the scripts that the command expects in the project.
func (h skillHook) checkProjectPaths() *lint.Finding {
	for _, name := range append(h.Paths(h.variables.Project), scriptsRunBy(shell.Parse(h.Text))...) {
		isThere := staysInProject(h.p) && !lacks(h.p, h.p.Project.Root, name)
		if isThere || !skill.IsScript(name) {
			continue
		}
		if advice := h.adviceFor(name); advice != "" || staysInProject(h.p) {
			return h.p.Report(h.Span, "this hook looks for %s in the project's folder, where it is not%s",
				phrase.Quote(name), advice)
		}
	}
	return nil
}

// home is the folder that the hook's own variable stands for.
func (h skillHook) home() string { return cmp.Or(h.p.Place.PluginDir(), h.p.Dir) }

// skillFolder is how a hook names the skill's folder.
func (h skillHook) skillFolder() string {
	return path.Join("${"+h.variables.Home+"}", tree.Relative(h.home(), h.p.Dir))
}

// adviceFor is a clause that names a path from the skill's folder, if there is such a file.
func (h skillHook) adviceFor(name string) string {
	if !h.p.Resolve(name).Exists() {
		return ""
	}
	return "; the skill's own is " + phrase.Quote(path.Join(h.skillFolder(), name))
}
