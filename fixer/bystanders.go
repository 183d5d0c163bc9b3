package fixer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// judgeBystanders blames a new finding in a skill or manifest that was not being fixed on the batches that it depends on.
func (g *guard) judgeBystanders(batches []*batch) {
	isFixing := map[string]bool{}
	for _, b := range batches {
		isFixing[b.owner] = true
	}
	for owner, findings := range g.after.findings {
		if isFixing[owner] || slices.Equal(findings, g.before.findings[owner]) {
			continue
		}
		err := g.addsNoFinding(owner, nil, nil)
		if err == nil {
			continue
		}
		for _, b := range batches {
			if g.reaches(b, owner) {
				b.err = cmp.Or(b.err, err)
			}
		}
	}
}

func (g *guard) reaches(b *batch, owner string) bool {
	if bystander := g.after.skills[owner]; bystander != nil {
		return bystander.Trace.Sees(b.overlay.Changes(g.before.linter.Files()))
	}
	return b.addsOrMoves() || !b.isOfSkill
}

// judgeRestOfProjects guards the skills and manifests that were not asked for, such as one that links to a file that is renamed.
// Finding them takes a walk, which an editor is spared unless a batch could matter to them.
func (g *guard) judgeRestOfProjects(batches []*batch) {
	byBoundary := map[string][]*batch{}
	for _, b := range batches {
		if b.takesAway() || g.changesName(b) {
			byBoundary[b.project.Boundary] = append(byBoundary[b.project.Boundary], b)
		}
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

// nameOf is what clients call a skill.
func nameOf(s *lint.Summary) string { return cmp.Or(s.SkillName, s.Folder()) }

func byName(skills []*lint.Summary) map[string][]*lint.Summary {
	named := map[string][]*lint.Summary{}
	for _, s := range skills {
		named[nameOf(s)] = append(named[nameOf(s)], s)
	}
	return named
}

func (g *guard) changesName(b *batch) bool {
	was, is := g.before.skills[b.owner], g.after.skills[b.owner]
	return was != nil && is != nil && nameOf(was) != nameOf(is)
}

// keepsNamesApart refuses a name that another skill has, wherever that is installed. Copies of one skill may share theirs.
func (g *guard) keepsNamesApart(b *batch, named map[string][]*lint.Summary) error {
	if !g.changesName(b) {
		return nil
	}
	was, is := g.before.skills[b.owner], g.after.skills[b.owner]
	for _, other := range named[nameOf(is)] {
		earlier := cmp.Or(g.before.skills[other.Dir], other)
		isCopy := nameOf(earlier) == nameOf(was) || other.Description == is.Description
		if !isCopy {
			return fmt.Errorf("the skill would have the same name as %s", other.RelativePath)
		}
	}
	return nil
}
