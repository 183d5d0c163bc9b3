package fixer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// guard compares the files before and after a round. A batch that breaks a guarantee gets an error.
type guard struct {
	*Fixer
	before, after *state
	// linkTargets holds the results of linkTargetsIn.
	linkTargets tree.Memo[[]string]
}

func (g *guard) judge(batches []*batch) {
	named := byName(g.after.result.Skills)
	lint.Parallel(batches, func(b *batch) error {
		b.err = cmp.Or(keepsWords(b), g.judgeOwner(b), g.keepsNamesApart(b, named))
		return b.err
	})
	g.judgeBystanders(batches)
	if !g.Isolated {
		g.judgeRestOfProjects(accepted(batches))
	}
}

// yamlWeight is how much more a byte of frontmatter costs to check than one of a body.
const yamlWeight = 12

func (g *guard) judgeOwner(b *batch) error {
	if !b.isOfSkill {
		return g.addsNoFinding(b.owner, b.findings, nil)
	}
	if g.after.skills[b.owner] == nil {
		return errors.New("it would no longer be a skill")
	}
	before, after := g.before.load(b.owner), g.after.load(b.owner)
	b.cost += len(before.Raw) + yamlWeight*before.Frontmatter.Body.Start
	err := cmp.Or(keepsText(before, after), noClientWorse(before, after), keepsOtherFields(before, after, b), keepsBody(before, after, b))
	if err != nil {
		return err
	}
	return g.addsNoFinding(b.owner, b.findings, func(f *lint.Finding) bool { return wasHidden(f, before, after, b) })
}

// wasHidden reports whether a finding is about something that was wrong already, and out of the rules' sight.
func wasHidden(f *lint.Finding, before, after *skill.Skill, b *batch) bool {
	if f.AbsolutePath == f.Skill {
		// A client stops at its first complaint, and that none fares worse is checked apart.
		return before.Fields == nil || f.IsAboutVerdict()
	}
	// A link that is repaired leads the rules to a file that they had not come to.
	_, isChanged := b.overlay[f.AbsolutePath]
	wasRead := slices.ContainsFunc(before.Documents(), func(d *skill.Document) bool { return d.Path == f.AbsolutePath })
	return !isChanged && !wasRead && !b.addsOrMoves() && showsMore(before, after)
}

// showsMore reports whether the rules can see more of a skill than they could.
func showsMore(before, after *skill.Skill) bool {
	for name := range after.Mentioned() {
		if !before.Mentioned()[name] {
			return true
		}
	}
	return before.Fields == nil
}

// addsNoFinding refuses an error or warning that the owner did not have, unless it is excused or the next round can fix it.
func (g *guard) addsNoFinding(owner string, fixed []*lint.Finding, isExcused func(*lint.Finding) bool) error {
	for _, f := range added(g.before.findings[owner], g.after.findings[owner], fixed) {
		isFixable := f.Fix != nil && len(fixed) > 0 && len(g.Candidates([]*lint.Finding{f})) > 0
		if f.Severity == lint.Note || isFixable {
			continue
		}
		if isExcused == nil || !isExcused(f) {
			return fmt.Errorf("it would bring a new %s: %s:%d: %s (%s)", f.Severity, f.Path, f.Start.Line, f.Message, f.Rule.ID)
		}
	}
	return nil
}

// added returns the findings that have no counterpart before. One may have moved to another file,
// or mark other text than it did, but it cannot take the place of one that was fixed.
func added(before, after, fixed []*lint.Finding) []*lint.Finding {
	type key struct {
		rule    *lint.Rule
		subject string
	}
	isFixed := map[*lint.Finding]bool{}
	for _, f := range fixed {
		isFixed[f] = true
	}
	same, ofRule := map[key]int{}, map[*lint.Rule]int{}
	for _, f := range before {
		if !isFixed[f] {
			same[key{f.Rule, f.Subject()}]++
			ofRule[f.Rule]++
		}
	}
	unmatched := slices.DeleteFunc(slices.Clone(after), func(f *lint.Finding) bool {
		k := key{f.Rule, f.Subject()}
		if same[k] == 0 {
			return false
		}
		same[k]--
		ofRule[f.Rule]--
		return true
	})
	return slices.DeleteFunc(unmatched, func(f *lint.Finding) bool {
		ofRule[f.Rule]--
		return ofRule[f.Rule] >= 0
	})
}
