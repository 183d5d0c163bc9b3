package fixer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skilllint/skilllint/lint"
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
