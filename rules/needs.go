package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var pluginFileMissing = &lint.Rule{
	ID: "plugin-file-missing", Severity: lint.Warning, Fixable: true, Source: fromClients,
	Summary: "A file behind the plugin's variable is not in the plugin.",
	Why: "The variable is the root of the plugin, not the skill's folder. " +
		"Files that the skill writes, that git ignores or that are only examples are passed over.",
	Bad:  withPlugin + inSkill + "Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/count.sh`.\n",
	Good: withPlugin + inSkill + "Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/count.sh`.\n-- scripts/count.sh --\n" + countLines,
	Run: func(p *lint.Pass) {
		if len(p.Place.Plugins) == 0 {
			return
		}
		first := firstOfEach()
		for _, d := range p.Instructions() {
			for _, ref := range d.References() {
				if ref.Anchor == skill.PluginVariable && !p.Full() && isMissingFromPlugin(p, ref) && first(d.Name+ref.Path) {
					reportPluginFile(p, ref)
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
		whole := filepath.Join(plugin.Source.Path, ref.Path)
		// A file that would be the skill's own is `path-missing`'s finding.
		isOwn := p.Dir != plugin.Source.Path && tree.Within(p.Dir, whole)
		return isOwn || p.Project.FS.Resolve(plugin.Source.Path, ref.Path).Kind != tree.Missing || p.Project.Ignores(whole, false)
	})
}

var notForReading = search.Pattern(`(?i)\b(?:e\.g\.|example|creat|writ|sav|generat|if\b)|> *"?$|-o +"?$`)

func reportPluginFile(p *lint.Pass, ref skill.Reference) {
	d, root := ref.Document, p.Place.Plugins[0].Source.Path
	variable := strings.TrimSuffix(ref.Written(), ref.Path)
	if p.Resolve(ref.Path).Exists() {
		right := variable + path.Join(tree.Relative(root, p.Dir), ref.Path)
		p.ReportIn(d.File, ref.Span, "the plugin has no %s; the skill's own is %s", phrase.Quote(ref.Path), phrase.Quote(right)).
			WithFix(lint.Rewrite("write "+phrase.Quote(right), d.File, ref.Span, right))
		return
	}
	block := d.Outline().BlockAt(ref.Start)
	isShown := block != nil && block.Language != "" && !isShellLanguage(block.Language)
	if isShown || teachesPlugins(p) || notForReading().MatchString(d.Text[d.LineAround(ref.Start).Start:ref.Start]) {
		return
	}
	f := p.ReportIn(d.File, ref.Span, "the plugin has no %s", phrase.Quote(ref.Path))
	if !skill.IsScript(ref.Path) && !skill.IsMarkdown(ref.Path) {
		f.At(lint.Note) // data is often written at run time
	}
}

// teachesPlugins reports whether the skill explains the variable, so that the paths behind it are examples.
func teachesPlugins(p *lint.Pass) bool {
	return search.ContainsAny(p.File.Text, "PLUGIN_ROOT}`", "`CLAUDE_PLUGIN_ROOT`") && search.ContainsAny(p.File.Text, "plugin.json", "hooks.json")
}

// invokesSkill matches what stands before the name of a skill that is needed, and not just related.
var invokesSkill = search.Pattern(`(?i)\b(?:invoke|load|run|call|use|activate|follow|requires?|(?:delegate|hand off) to) (?:the )?\**$`)

var skillReferenceMissing = &lint.Rule{
	ID: "skill-reference-missing", Severity: lint.Note, Source: fromGuide,
	Summary: "The instructions call for another skill that is not in the repository.",
	Why:     "No client installs one skill for another, so the agent may not have it. A skill that `compatibility` names is passed over.",
	Bad:     inSkill + "Then invoke the `receipts` skill.\n",
	Good:    inSkill + "Then invoke the `receipts` skill.\n-- skills/receipts/SKILL.md --\n" + otherSkill,
	Run: func(p *lint.Pass) {
		d, first := p.Main, firstOfEach()
		for at := range search.OccurrencesBy(d.Text, " skill", len(" s")) {
			name, ok := skillCalledFor(d, at)
			if !ok || p.Full() || !first(name.In(d.Text)) {
				continue
			}
			written := name.In(d.Text)
			if !hasSkill(p, written) && !strings.Contains(p.Text("compatibility"), written) && d.Outline().BlockAt(at) == nil {
				p.Report(name, "the repository has no skill %s; add it, or say in `compatibility` where to get it", phrase.Quote(written))
			}
		}
	},
}

var markedName = search.Pattern(`(?:\x60|\*\*)/?([a-z][a-z0-9-]+)(?:\x60|\*\*)\**$|\b([a-z0-9]+(?:-[a-z0-9]+)+)$`)

// skillCalledFor returns the name before the word "skill" at an offset, if the sentence has the agent use it.
func skillCalledFor(d *skill.Document, at int) (name source.Span, ok bool) {
	start := max(d.Body.Start, at-100)
	if start >= at || strings.HasPrefix(d.Text[at:], " skills") {
		return name, false
	}
	start += strings.LastIndexAny(d.Text[start:at], " \n") + 1
	word := d.Text[start:at]
	if !strings.ContainsAny(word, "`*-") {
		return name, false
	}
	match := markedName().FindStringSubmatchIndex(word)
	if match == nil || strings.Trim(word[:match[0]], "*") != "" || !invokesSkill().MatchString(d.Text[max(0, start-20):start]) {
		return name, false
	}
	return source.Span{Start: start + max(match[2], match[4]), End: start + max(match[3], match[5])}, true
}

// hasSkill looks for a name among the skills beside this one, those of other categories and plugins, commands and built-ins.
func hasSkill(p *lint.Pass, name string) bool {
	isBuiltIn := client.All.Any(func(c *client.Client) bool { return slices.Contains(c.BuiltIns, name) })
	if isBuiltIn || name == p.Text("name") || name == p.Folder() || !p.Project.IsRepository {
		return true
	}
	files := p.Project.FS
	for dir := range tree.Upward(filepath.Dir(p.Dir), p.Project.Root) {
		if !tree.Within(p.Project.Root, dir) {
			break
		}
		places := append([]string{".", "skills"}, client.Roots()...)
		if slices.ContainsFunc(places, func(place string) bool { return files.Resolve(dir, place+"/"+name).Kind == tree.Dir }) {
			return true
		}
		entries, _ := files.List(dir)
		holds := func(e tree.Entry) bool {
			return e.Kind == tree.Dir && (files.Resolve(dir, e.Name+"/"+name).Exists() || files.Resolve(dir, e.Name+"/skills/"+name).Exists())
		}
		if dir != filepath.Dir(p.Dir) && slices.ContainsFunc(entries[:min(len(entries), maxCategories)], holds) {
			return true
		}
	}
	return false
}

// maxCategories bounds how many folders of one level are looked into.
const maxCategories = 300
