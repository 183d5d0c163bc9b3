package rules

import (
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// eachReference visits the references in the skill's instructions, until the rule has reported enough.
func eachReference(p *lint.Pass, visit func(skill.Reference)) {
	for _, d := range p.Instructions() {
		for _, ref := range d.References() {
			if p.Full() {
				return
			}
			visit(ref)
		}
	}
}

func reportReference(p *lint.Pass, ref skill.Reference, format string, args ...any) *lint.Finding {
	return p.ReportIn(ref.Document.File, ref.Span, format, args...)
}

func around(ref skill.Reference) *prose.Context { return prose.Around(ref.Document, ref.Span) }

// quotePath is phrase.Quote that keeps the end of a long path, where the file's name is.
func quotePath(ref skill.Reference) string {
	written, _, _ := strings.Cut(ref.Written(), "#")
	if at := strings.LastIndexByte(strings.TrimSuffix(written, "/"), '/'); len(written) > 78 && at > 0 {
		written = "…" + written[at:]
	}
	return phrase.Quote(written)
}

// wayTo returns the path that leads to an absolute target from where a reference starts.
func wayTo(p *lint.Pass, ref skill.Reference, target string) string {
	from := ref.Document.Dir()
	switch {
	case ref.Anchor == skill.PluginVariable:
		from = p.PluginRoot()
	case ref.Anchor == skill.SkillVariable, ref.Anchor == skill.InstallPath:
		from = p.Dir
	case !ref.LooksLikeLink && tree.Within(p.Dir, target):
		from = p.Dir // as the specification has it
	}
	way := tree.Relative(from, target)
	if strings.HasSuffix(ref.Path, "/") {
		way += "/"
	}
	if strings.HasPrefix(ref.Path, "./") && !strings.HasPrefix(way, ".") {
		way = "./" + way
	}
	return way
}

// maxGuessesShown keeps a message on one line.
const maxGuessesShown = 3

// didYouMean is a clause that names what a dead path may have meant.
func didYouMean(p *lint.Pass, ref skill.Reference, guess nearmiss.Guess) string {
	ways := make([]string, len(guess.Targets))
	for i, target := range guess.Targets {
		ways[i] = wayTo(p, ref, target)
	}
	return offer(ways)
}

func offer(choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	var quoted []string
	for _, choice := range choices[:min(len(choices), maxGuessesShown)] {
		quoted = append(quoted, phrase.QuoteAdvice(choice))
	}
	if more := len(choices) - maxGuessesShown; more > 0 {
		quoted = append(quoted, "one of "+phrase.Thousands(more)+" more")
	}
	return "; did you mean " + phrase.List(quoted, "or") + "?"
}

// repoint is the fix that leads a dead path to the one file that it may have meant. Only a link's destination is no word of prose.
func repoint(p *lint.Pass, ref skill.Reference, guess nearmiss.Guess) lint.Fix {
	if len(guess.Targets) != 1 {
		return lint.Fix{}
	}
	way := wayTo(p, ref, guess.Targets[0])
	isSafe := guess.Certain && ref.LooksLikeLink && mayLeadTo(p, guess.Targets[0])
	return rewritePath(ref, way, "point it at "+phrase.QuoteAdvice(way)).SafeIf(isSafe)
}

// mayLeadTo is false where a link would work here and still be wrong: for a file that is not installed with
// the skill's plugin, and for a folder that only has a skill's name.
func mayLeadTo(p *lint.Pass, target string) bool {
	if tree.Within(p.Dir, target) {
		return true
	}
	if len(p.Place.Plugins) > 0 && !tree.Within(p.Place.PluginDir(), target) {
		return false
	}
	isFolder := p.Project.FS.Follow(target).Kind == tree.Dir
	return !isFolder || p.Project.FS.Peek(target, discover.FileName) != tree.Missing
}

// pathSpan covers the written path without a fragment or a query, and without the @ that attaches a file.
func pathSpan(ref skill.Reference) source.Span {
	span := ref.Span
	if end := strings.IndexAny(ref.Written(), "#?"); end >= 0 {
		span.End = span.Start + end
	}
	if !ref.LooksLikeLink && strings.HasPrefix(ref.Written(), "@") {
		span.Start++
	}
	return span
}

var linkEscaper = strings.NewReplacer(
	"%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F", `"`, "%22", "<", "%3C", ">", "%3E",
)

// rewritePath is the fix that puts another path in place of a reference's. Its variable or install location stays.
func rewritePath(ref skill.Reference, way, title string) lint.Fix {
	span, d := pathSpan(ref), ref.Document
	if ref.Anchor != skill.Relative && ref.Anchor != skill.SiteRoot {
		if !strings.HasSuffix(span.In(d.Text), ref.Path) {
			return lint.Fix{}
		}
		span.Start = span.End - len(ref.Path)
	}
	switch {
	case strings.ContainsFunc(way, unicode.IsControl) || strings.ContainsAny(way, "`\\"):
		return lint.Fix{}
	case ref.LooksLikeLink:
		way = linkEscaper.Replace(way)
	case strings.ContainsAny(way, " \"'$&;|<>()*?"):
		return lint.Fix{} // it may be part of a command
	case !strings.Contains(way, "/") && skill.IsScript(way) && ref.Anchor == skill.Relative:
		way = "./" + way // a bare name would be looked for on the PATH
	}
	return lint.Rewrite(title, d.File, span, way)
}

// fromRoot returns what a path that is missing in the skill leads to from the root of its repository or plugin.
func fromRoot(p *lint.Pass, ref skill.Reference) tree.Target {
	if ref.Anchor == skill.SiteRoot {
		return ref.Target
	}
	if ref.Anchor == skill.InstallPath && !ref.LooksLikeLink && ref.Target.Kind == tree.Missing {
		// That may be another copy of the skill, in this repository.
		return p.Project.FS.Resolve(p.Project.Root, pathSpan(ref).In(ref.Document.Text))
	}
	if ref.Anchor != skill.Relative || ref.Target.Kind != tree.Missing || strings.HasPrefix(ref.Path, "../") {
		return tree.Target{}
	}
	target := p.Project.FS.Resolve(p.Project.Root, ref.Path)
	if !target.Exists() && len(p.Place.Plugins) > 0 {
		return p.Project.FS.Resolve(p.Place.PluginDir(), ref.Path)
	}
	return target
}
