package plugin

import (
	"maps"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// checkDelivery looks at the plugin's files: for skills that were meant to ship and do not, and at its hooks and servers.
// That a skill is too deep, behind a link, or left out of a list of single skills is reported at the skill, by other rules.
func (p *Plugin) checkDelivery() (problems []*Problem) {
	if isUnread := p.Manifest != nil && p.fields() == nil; isUnread && worst(p.problems) > LosesSkills {
		return nil // what it lists is not known
	}
	isExplained := p.weighFaults() || p.losesLinks()
	doc, at := p.place()
	c := p.folder.checker(p.Installer, doc, LosesSkills, &problems)
	p.checkRootSkill(c, at)
	p.checkHidden(c)
	if !isExplained {
		p.checkDefaultFolder(c, at)
	}
	if !isExplained && len(problems) == 0 {
		p.checkElsewhere(c, at)
	}
	p.checkListed(c)
	p.checkParts(c.in(p.Manifest).leadingTo(LosesPart))
	return problems
}

// unfound returns, sorted, those of the skills that reach the user in no way.
func (p *Plugin) unfound(skills map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(skills)), func(dir string) bool {
		return p.FindsNamesake(dir) || slices.Contains(p.inContext, dir)
	})
}

// weighFaults settles what each miswritten `skills` path costs, now that it is known what is found without it.
// It reports whether one of them explains a loss.
func (p *Plugin) weighFaults() (isExplained bool) {
	isCostly := map[*Problem]bool{}
	for dir, l := range p.listings {
		if len(l.faults) == 0 {
			continue
		}
		losesSome := len(p.unfound(p.folder.scan(reach{depth: anyDepth}, dir))) > 0
		for _, fault := range l.faults {
			isCostly[fault] = isCostly[fault] || losesSome
		}
	}
	for fault, costs := range isCostly {
		switch {
		case costs:
			fault.Effect, isExplained = max(fault.Effect, LosesSkills), true
		case fault.Effect == LosesSkills && fault.Kind != MissingPath:
			fault.Effect = Ignores
		}
	}
	isGrave := func(problem *Problem) bool { return problem.Effect == LosesSkills && problem.Doubt == Certain }
	findsNone := len(p.found().skills) == 0
	isEmptied := findsNone && slices.ContainsFunc(slices.Concat(p.problems, p.ofEntries), isGrave)
	return isExplained || isEmptied
}

// losesLinks reports whether the installer drops a link where skills are looked for.
func (p *Plugin) losesLinks() bool {
	if !p.reach.dropsLinks {
		return false
	}
	for root := range p.found().roots {
		entries, _ := p.folder.FS.List(root)
		if slices.ContainsFunc(entries, func(e tree.Entry) bool { return e.Kind == tree.Link }) {
			return true
		}
	}
	return p.folder.FS.Peek(p.folder.Dir, defaultFolder) == tree.Link
}

// naming names some skills in a message, by their paths in the plugin.
func (p *Plugin) naming(dirs []string) string {
	first := phrase.Quote(tree.Relative(p.folder.Dir, dirs[0]))
	if len(dirs) == 1 {
		return first
	}
	return first + " and " + phrase.Plural(len(dirs)-1, "other skill")
}

func (p *Plugin) checkRootSkill(c *checker, at source.Span) {
	if !p.folder.isSkill() || p.Finds(c.Dir) || slices.Contains(p.inContext, c.Dir) {
		return
	}
	file, _ := c.Open(tree.Join(c.Dir, skillFile))
	name := frontmatter.Read(file.Text).Fields.Get("name").Scalar()
	if p.found().names[name] {
		return // it is a copy, for those who install the folder as one skill
	}
	problem := c.report(SkillLost, at, "the SKILL.md in the plugin's own folder is not read as a skill; move it to a folder in skills/")
	// One that leads to the others is an index of them, for installers that take one skill.
	if len(p.found().skills) > 0 && strings.Contains(file.Text, defaultFolder+"/") {
		problem.Doubt = MaybeMeant
	}
}

// checkHidden reports a SKILL.md directly in skills/, where it ends the search.
func (p *Plugin) checkHidden(c *checker) {
	root := p.DefaultRoot()
	if p.reach.entersSkills || !p.Finds(root) {
		return
	}
	skills := c.scan(reach{depth: 1, entersSkills: true}, root)
	if hidden := p.unfound(skills); len(hidden) > 0 {
		file, _ := c.Open(tree.Join(root, skillFile))
		c.in(&jsonfile.Document{File: file}).report(SkillLost, source.Span{},
			"this SKILL.md makes all of skills/ one skill, which hides %s; give it a folder of its own", p.naming(hidden))
	}
}

// checkDefaultFolder reports the skills in skills/ when `skills` leads the installer away from it.
func (p *Plugin) checkDefaultFolder(c *checker, at source.Span) {
	if p.found().roots[p.DefaultRoot()] || p.ListsOneByOne() || p.ListsGroups() || c.FS.Peek(c.Dir, defaultFolder) != tree.Dir {
		return
	}
	skills := c.scan(reach{depth: 1}, p.DefaultRoot())
	lost := p.unfound(skills)
	if len(lost) == 0 {
		return
	}
	problem := c.report(SkillLost, at, "`skills` takes the place of the folder skills/, which leaves out %s; list `./skills/` too",
		p.naming(lost))
	switch {
	case len(lost) < len(skills):
		problem.Doubt = LikelyMeant // the listed folder is a selection, made for this client
	case len(p.Entries) > 1:
		problem.Doubt = MaybeMeant
	}
}
