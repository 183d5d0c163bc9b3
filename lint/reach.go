package lint

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Reach is the part of what was found that some changes can affect.
type Reach struct {
	// Found has only the affected skills and the stand-ins. The rest is whole, since the rules on those skills consult it.
	Found *discover.Found

	impact *impact
	// files says of manifests, links and files with suppression comments whether they are affected.
	files map[string]bool
	// tops holds the folders of the affected manifests.
	tops map[string]bool
	// folders holds the affected folders that lie among skills and have a finding.
	folders map[string]bool
	// standIns holds unaffected skills. Only a scope with a linted skill is surveyed, so each is linted for the folders beside it.
	standIns map[string]bool
}

// Reach works out what to lint after some changes, so that no finding that they bring about is missed.
// It turns Tracing on, so call it before anything has been checked.
func (l *Linter) Reach(found *discover.Found, changes *tree.Changes) *Reach {
	l.Tracing = true
	for path := range found.Named {
		l.Finder.Place(l.Finder.At(path).Project, filepath.Dir(path)) // that reads the manifests above, which may be links
	}
	narrowed := *found
	r := &Reach{
		Found: &narrowed, impact: l.impactOf(changes),
		files: map[string]bool{}, tops: map[string]bool{}, folders: map[string]bool{}, standIns: map[string]bool{},
	}
	l.governLinkTargets(found, r.impact)
	affected := l.affectedAlone(found, r.impact)
	survey := l.surveyAround(found, affected, r.impact)
	findings := survey.run(false) // that also leaves each manifest's trace complete
	maps.Copy(affected, l.affectedThroughOthers(survey, findings, r.impact))
	r.addFolders(survey, findings, affected)
	isSpared := func(at discover.Location) bool { return !affected[at.Path()] && !r.standIns[at.Path()] }
	narrowed.Skills = slices.DeleteFunc(slices.Clone(found.Skills), isSpared)
	for _, summary := range Parallel(narrowed.Skills, l.Check) {
		for _, comment := range summary.suppressions {
			r.files[comment.Path] = r.files[comment.Path] || affected[summary.Path()]
		}
	}
	for _, link := range found.Links {
		if changes.Redirects(l.files, link.Path()) {
			r.files[link.Path()] = true
		}
	}
	for _, m := range found.Manifests {
		r.files[m.Path()] = r.impact.governs(m.Top) || m.Trace.Sees(changes)
		if r.files[m.Path()] {
			r.tops[m.Top] = true
		}
	}
	return r
}

// governLinkTargets takes all to be affected that a link has come to lead to, or no longer does.
// A link decides whether a skill is found, whether it is shipped, and how deep clients see it.
func (l *Linter) governLinkTargets(found *discover.Found, impact *impact) {
	ends := slices.Clone(impact.FormerTargets())
	for _, link := range slices.Concat(found.Links, found.OtherLinks) {
		if impact.Redirects(l.files, link.Path()) {
			ends = append(ends, link.Path())
		}
	}
	for _, end := range ends {
		switch target := l.files.Follow(end); {
		case target.Kind == tree.Dir:
			impact.governed[target.Path] = true
		case discover.IsSkillFile(filepath.Base(target.Path)) && target.Kind == tree.File:
			impact.governed[filepath.Dir(target.Path)] = true
		}
	}
}

// affectedAlone returns the skills whose own check depends on a change.
func (l *Linter) affectedAlone(found *discover.Found, impact *impact) map[string]bool {
	screen := l.newScreen(found, impact)
	isAffected := Parallel(found.Skills, func(at discover.Location) bool { return screen.passes(at) && impact.affects(l.Check(at)) })
	affected := map[string]bool{}
	for i, at := range found.Skills {
		if isAffected[i] {
			affected[at.Path()] = true
		}
	}
	return affected
}

// surveyAround sets up the rules on collections for every scope that the changes can reach.
func (l *Linter) surveyAround(found *discover.Found, affected map[string]bool, impact *impact) *Survey {
	skills := found.Skills
	if impact.OnlyEdits() && len(impact.governed) == 0 {
		skills = l.inEditedScopes(found, affected, impact) // an edit reaches no further
	}
	return l.survey(found, Parallel(skills, l.sibling))
}

// affectedThroughOthers returns the skills with a finding that rests on a change, such as one whose name another has just taken.
func (l *Linter) affectedThroughOthers(survey *Survey, findings []*Finding, impact *impact) map[string]bool {
	others, reported := map[string]bool{}, map[[2]string]bool{}
	for _, f := range findings {
		reported[[2]string{f.Skill, f.Rule.ID}] = true
		if f.Skill != "" && l.restsOn(f, impact) {
			others[f.Skill] = true
		}
	}
	// A comment is left with nothing to suppress when the skill that this one clashed with has changed.
	for _, s := range survey.Linted {
		isLeftOver := func(comment *Suppression) bool {
			return l.isOnCollections(comment.ID) && !s.used[comment] && !reported[[2]string{s.Path(), comment.ID}]
		}
		if impact.Within(s.Place.Scope) && slices.ContainsFunc(s.suppressions, isLeftOver) {
			others[s.Path()] = true
		}
	}
	return others
}

// addFolders notes the folders among skills whose finding may be new, and picks a stand-in for each scope that needs one.
func (r *Reach) addFolders(survey *Survey, findings []*Finding, affected map[string]bool) {
	scopes := map[string]*Scope{}
	for _, scope := range survey.Scopes {
		scopes[scope.Dir] = scope
	}
	files := survey.Finder.FS
	regrouped := r.impact.regrouped(files)
	for _, f := range findings {
		folder := f.AbsolutePath
		scope := scopes[filepath.Dir(folder)]
		if scope == nil || files.Peek(scope.Dir, filepath.Base(folder)) != tree.Dir {
			continue
		}
		if !regrouped[scope.Dir] && !r.impact.Within(folder) && !r.impact.governs(folder) {
			continue
		}
		r.folders[folder] = true
		if !slices.ContainsFunc(scope.Linted, func(s *Summary) bool { return affected[s.Path()] }) {
			r.standIns[scope.Linted[0].Path()] = true
		}
	}
}

// restsOn reports whether a finding rests on a path that has changed, or whose target or settings have.
func (l *Linter) restsOn(f *Finding, impact *impact) bool {
	for path, aspect := range f.basis.Paths() {
		if impact.Touch(path, aspect) {
			return true
		}
		if aspect == tree.Anywhere {
			continue // that is a name, not a path
		}
		if impact.governs(path) || impact.Touch(l.files.Follow(path).Path, aspect) {
			return true
		}
	}
	return false
}

func (l *Linter) isOnCollections(id string) bool {
	return slices.ContainsFunc(l.Rules, func(rule *Rule) bool { return rule.ID == id && rule.RunAll != nil })
}

// inEditedScopes returns the skills that are installed together with an affected one, or whose skills folder has an edit.
func (l *Linter) inEditedScopes(found *discover.Found, affected map[string]bool, impact *impact) []discover.Location {
	scopes := map[string]bool{}
	for path := range impact.All() {
		for dir := range tree.Upward(filepath.Dir(path), "") {
			if filepath.Base(dir) == "skills" {
				scopes[dir] = true
			}
		}
	}
	if len(affected)+len(scopes) == 0 {
		return nil
	}
	scopeOf := func(at discover.Location) string { return l.Finder.Place(at.Project, at.Dir).Scope }
	for _, at := range found.Skills {
		if affected[at.Path()] {
			scopes[scopeOf(at)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(found.Skills), func(at discover.Location) bool { return !scopes[scopeOf(at)] })
}

// Concerns reports whether a finding from a run on Found is one that the changes can have brought about.
func (r *Reach) Concerns(f *Finding) bool {
	if f.Skill != "" {
		return !r.standIns[f.Skill]
	}
	hasChanged := r.impact.Within(f.AbsolutePath) || r.impact.governs(f.AbsolutePath)
	if hasChanged || r.folders[f.AbsolutePath] || f.basis.Sees(r.impact.Changes) {
		return true
	}
	if isAffected, isKnown := r.files[f.AbsolutePath]; isKnown {
		return isAffected
	}
	// A manifest's rules also report in the files that it leads to.
	for dir := range tree.Upward(filepath.Dir(f.AbsolutePath), "") {
		if r.tops[dir] {
			return true
		}
	}
	return false
}
