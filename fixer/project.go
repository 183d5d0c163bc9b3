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
	for _, b := range batches {
		byBoundary[b.project.Boundary] = append(byBoundary[b.project.Boundary], b)
	}
	for boundary, batches := range byBoundary {
		if g.hasLintedAll(boundary) {
			continue
		}
		// Most fixes cannot harm another skill, which spares an editor the reading of them all.
		if batches = g.concerningOthers(batches); len(batches) == 0 {
			continue
		}
		project, err := g.before.linter.Finder.Find(boundary)
		if err != nil {
			continue // it has no other skill
		}
		g.judgeNamesIn(project, batches)
		g.judgeFindingsIn(project, batches)
	}
}

// hasLintedAll reports whether a folder was asked for, and none of its skills was then left out as unchanged.
func (g *guard) hasLintedAll(dir string) bool {
	if !g.before.found.Named[dir] {
		return false
	}
	found, err := g.before.linter.Finder.Find(dir)
	return err != nil || len(g.before.unlinted(found)) == 0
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
	linter := g.before.linter
	// A new file takes nothing from another skill, and its name may be one that hundreds of them mention.
	replaced := overlayOf(batches)
	maps.DeleteFunc(replaced, func(path string, _ tree.Node) bool { return linter.Files().Follow(path).Kind == tree.Missing })
	reached := *linter.Reach(project, replaced.Changes(linter.Files())).Found
	reached.Skills = g.before.unlinted(&reached)
	before := newState(linter, &reached)
	(&guard{Fixer: g.Fixer, before: before, after: before.next(g.after.linter)}).judgeBystanders(batches)
}

func (g *guard) concerningOthers(batches []*batch) (concerning []*batch) {
	concerns := func(b *batch) bool {
		if g.changesName(b) {
			return true
		}
		if !b.takesAway() {
			return false
		}
		return !g.keepsTargets(b) || g.isShared(b)
	}
	for i, isConcern := range lint.Parallel(batches, concerns) {
		if isConcern {
			concerning = append(concerning, batches[i])
		}
	}
	return concerning
}

// isShared reports whether another skill may have a file that a skill's batch edits: one around it, or one beside it with a link.
func (g *guard) isShared(b *batch) bool {
	place := g.before.skills[b.owner].Place
	dir := place.Scope
	if !tree.Within(b.project.Boundary, dir) {
		dir = b.project.Boundary
	}
	targets := g.linkTargets.Get(dir, func() []string { return g.linkTargetsIn(dir) })
	return place.Parent != "" || slices.ContainsFunc(targets, b.changesWithin)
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

// keepsTargets reports whether a batch edits only its skill's own files, and a link to one of them leads where it did.
func (g *guard) keepsTargets(b *batch) bool {
	if !b.isOfSkill {
		return false
	}
	before, after := g.before.load(b.owner), g.after.load(b.owner)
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
