package fixer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// judgeRestOfProjects guards the skills and manifests that were not asked for, such as one that links to a file that is renamed.
func (g *guard) judgeRestOfProjects(batches []*batch) {
	byBoundary := map[string][]*batch{}
	for _, b := range g.concerningOthers(batches) {
		byBoundary[b.project.Boundary] = append(byBoundary[b.project.Boundary], b)
	}
	for boundary, batches := range byBoundary {
		project, err := g.before.linter.Finder.Find(boundary)
		if err != nil {
			continue // it has no other skill
		}
		g.judgeNamesIn(project, batches)
		g.judgeFindingsIn(project, batches)
	}
}

func (g *guard) judgeNamesIn(project *discover.Found, batches []*batch) {
	if !slices.ContainsFunc(batches, g.changesName) {
		return
	}
	linter := g.before.linter
	named := byName(lint.Parallel(g.before.unlinted(project), func(at discover.Location) *lint.Summary {
		return linter.Summarize(linter.Load(at))
	}))
	for _, b := range batches {
		b.err = cmp.Or(b.err, g.keepsNamesApart(b, named))
	}
}

func (g *guard) judgeFindingsIn(project *discover.Found, batches []*batch) {
	hasMore := len(g.before.unlinted(project)) > 0 || len(project.Manifests) > len(g.before.found.Manifests)
	if !hasMore {
		return
	}
	linter := g.before.linter
	// A new file takes nothing from another skill, and its name may be one that hundreds of them mention.
	replaced := overlayOf(batches)
	maps.DeleteFunc(replaced, func(path string, _ tree.Node) bool { return linter.Files().Follow(path).Kind == tree.Missing })
	reached := *linter.Reach(project, replaced.Changes(linter.Files())).Found
	reached.Skills = g.before.unlinted(&reached)
	before := newState(linter, &reached)
	(&guard{g.Fixer, before, before.next(g.after.linter)}).judgeBystanders(batches)
}

// concerningOthers returns the batches that could harm another skill. Most cannot, which spares an editor the reading of them all.
func (g *guard) concerningOthers(batches []*batch) (concerning []*batch) {
	var linked tree.Memo[[]string]
	mayBreakOthers := func(b *batch) bool {
		if !b.takesAway() {
			return false
		}
		if !b.keepsTargets {
			return true
		}
		// Then it matters only to a skill that has the same file: one around this, or one beside it with a link.
		place := g.before.skills[b.owner].Place
		dir := place.Scope
		if !tree.Within(b.project.Boundary, dir) {
			dir = b.project.Boundary
		}
		targets := linked.Get(dir, func() []string { return g.linkTargetsIn(dir) })
		return place.Parent != "" || slices.ContainsFunc(targets, b.changesWithin)
	}
	for _, b := range batches {
		if g.changesName(b) || mayBreakOthers(b) {
			concerning = append(concerning, b)
		}
	}
	return concerning
}

// linkTargetsIn returns where the symbolic links below a folder lead.
func (g *guard) linkTargetsIn(dir string) (targets []string) {
	found, err := g.before.linter.Finder.Find(dir)
	if err != nil {
		return nil
	}
	for _, link := range slices.Concat(found.Links, found.OtherLinks) {
		targets = append(targets, g.before.linter.Files().Follow(link.Path()).Path)
	}
	return targets
}

func keepsTargets(before, after *skill.Skill, b *batch) bool {
	for _, file := range b.files {
		if file.NewPath != file.Path || !tree.Within(before.Dir, file.Path) {
			return false
		}
		name := tree.Relative(before.Dir, file.Path)
		if skill.IsMarkdown(name) && !hasSameAnchors(before.Open(name), after.Open(name)) {
			return false
		}
	}
	return true
}

// hasSameAnchors compares the headings and the HTML of two documents, which are nil if they cannot be read.
func hasSameAnchors(a, b *skill.Document) bool {
	if a == nil || b == nil {
		return false
	}
	if a.Body.In(a.Text) == b.Body.In(b.Text) {
		return true // which spares the parsing
	}
	sameTitle := func(x, y markdown.Heading) bool { return x.Title == y.Title }
	sameText := func(x, y source.Span) bool { return x.In(a.Text) == y.In(b.Text) }
	return slices.EqualFunc(a.Outline().Headings, b.Outline().Headings, sameTitle) &&
		slices.EqualFunc(a.Outline().HTML, b.Outline().HTML, sameText)
}
