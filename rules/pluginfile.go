package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

var pluginFileMissing = &lint.Rule{
	ID: "plugin-file-missing", Severity: lint.Warning, Fixable: true, Source: fromClients,
	Summary: "A file behind the plugin's variable is not in the plugin.",
	Why: "The variable is the root of the plugin, not the skill's folder. " +
		"Files that the skill writes, that git ignores or that are only examples are passed over.",
	Bad:  withPlugin + inSkill + "Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/count.sh`.\n" + countFile + countLines,
	Good: withPlugin + inSkill + "Run `sh ${CLAUDE_PLUGIN_ROOT}/skills/invoices/scripts/count.sh`.\n" + countFile + countLines,
	Run: func(p *lint.Pass) {
		if len(p.Place.Plugins) == 0 {
			return
		}
		first, reader := firstOfEach(), prose.NewReader(p.Skill)
		for _, d := range p.Instructions() {
			for _, ref := range d.References() {
				if ref.Anchor == skill.PluginVariable && !p.Full() && isMissingFromPlugin(p, ref) && first(d.Name+ref.Path) {
					reportPluginFile(p, reader, ref)
				}
			}
		}
	},
}

func isMissingFromPlugin(p *lint.Pass, ref skill.Reference) bool {
	isPattern := strings.ContainsAny(ref.Path, "${}") || search.HasAnyPrefix(ref.Document.Text[ref.End:], "*", "<", "[")
	if ref.Target.Kind != tree.Missing || ref.LooksLikeLink || isPattern || path.Ext(ref.Path) == "" {
		return false
	}
	return !slices.ContainsFunc(p.Place.Plugins, func(plugin *discover.Plugin) bool {
		whole := filepath.Join(plugin.Dir, ref.Path)
		// A file that would be the skill's own is `path-missing`'s finding.
		isOwn := p.Dir != plugin.Dir && tree.Within(p.Dir, whole)
		return isOwn || p.Project.FS.Resolve(plugin.Dir, ref.Path).Kind != tree.Missing || p.Project.Ignores(whole, false)
	})
}

func reportPluginFile(p *lint.Pass, reader *prose.Reader, ref skill.Reference) {
	d, root := ref.Document, p.Place.PluginDir()
	variable := strings.TrimSuffix(ref.Written(), ref.Path)
	if p.Resolve(ref.Path).Exists() {
		right := variable + path.Join(tree.Relative(root, p.Dir), ref.Path)
		p.ReportIn(d.File, ref.Span, "the plugin has no %s; the skill's own is %s", phrase.Quote(ref.Path), phrase.Quote(right)).
			WithFix(lint.Rewrite("write "+phrase.Quote(right), d.File, ref.Span, right))
		return
	}
	if prose.TeachesAuthoring(p.Skill) || !around(ref).MayBeCommand() {
		return
	}
	if meaning := reader.Meaning(ref); !meaning.MayBeOwn() && meaning != prose.Foreign {
		return
	}
	f := p.ReportIn(d.File, ref.Span, "the plugin has no %s", phrase.Quote(ref.Path))
	// Data is often written at run time, and further documents often show how plugins are made.
	isCodeOrText := skill.IsScript(ref.Path) || skill.IsMarkdown(ref.Path)
	isInShippedFolder := path.Dir(ref.Path) != "." && p.Project.FS.Resolve(root, path.Dir(ref.Path)).Exists()
	if isLikelyShipped := isCodeOrText || isInShippedFolder; !isLikelyShipped || d != p.Main {
		f.At(lint.Note)
	}
}
