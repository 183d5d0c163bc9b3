package plugin

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// listing is a folder that a manifest or an entry names in its `skills`.
type listing struct {
	// by holds the objects that name it.
	by []*value
	// faults holds what is wrong with how they name it.
	faults []*Problem
}

// pathRules is how an installer takes the paths in `skills`.
type pathRules struct {
	// undotted is what a path without ./ leads to, if the installer needs that, and climbing what one with .. does.
	undotted, climbing Effect
	// notPath is what an item that is not a string leads to.
	notPath Effect
}

// list reads the `skills` of a manifest or an entry, and returns the folders that the installer takes from it.
// isUsable is set if it has a path in a form that the installer takes, even one that leads nowhere.
func (p *Plugin) list(c *checker, object *value, rules pathRules) (roots []string, isUsable bool) {
	skills := object.Field("skills")
	items := itemsOf(skills.Value)
	if slices.ContainsFunc(items, isNotString) {
		p.listObjects(c.leadingTo(rules.notPath), object, skills.Value)
		return nil, false
	}
	seen := map[string]bool{}
	for _, item := range items {
		if seen[item.Text] {
			continue
		}
		seen[item.Text] = true
		isClimbing := leaves(item.Text) && !path.IsAbs(item.Text)
		isUndotted := !hasDot(item.Text) && rules.undotted != Tolerates
		switch {
		case isUndotted, path.IsAbs(item.Text):
			p.listMiswritten(c.leadingTo(cmp.Or(rules.undotted, rules.climbing)), object, item)
		case isClimbing:
			p.listMiswritten(c.leadingTo(rules.climbing), object, item)
		default:
			isUsable = true
			if root := p.listPath(c.leadingTo(LosesSkills), object, item); root != "" {
				roots = append(roots, root)
			}
		}
	}
	return roots, isUsable
}

// note records that an object means to list a path, with the fault that keeps it from doing so, or nil.
func (p *Plugin) note(object *value, written string, fault *Problem) (dir string) {
	if dir = p.folder.folderAt(written); dir == "" || written == "" {
		return ""
	}
	l := p.listings[dir]
	if l == nil {
		l = &listing{}
		p.listings[dir] = l
	}
	l.by = append(l.by, object)
	if fault != nil {
		l.faults = append(l.faults, fault)
	}
	return dir
}

// noteAll records every path in an object's `skills` as lost to one fault.
func (p *Plugin) noteAll(object *value, fault *Problem) {
	for _, item := range itemsOf(object.Get("skills")) {
		p.note(object, item.Scalar(), fault)
	}
}

// listIgnored reads a `skills` that the installer takes no notice of.
func (p *Plugin) listIgnored(c *checker, object *value, message string) {
	if skills := object.Field("skills"); skills.Value != nil {
		p.noteAll(object, c.leadingTo(Ignores).report(BadField, skills.KeySpan, "%s", message))
	}
}

func (p *Plugin) listMiswritten(c *checker, object, item *value) {
	problem, meant := c.reportForm(item)
	p.note(object, meant, problem)
	// A path that was ignored takes the place of skills/ once it counts.
	if problem.Fix != nil && problem.Effect == Ignores && path.Clean(meant) != defaultFolder {
		problem.Fix.Safe = problem.Fix.Safe && !c.isDir(defaultFolder)
	}
}

const notPaths = "`skills` has to be a path or a list of paths, and holds something else"

func (p *Plugin) listObjects(c *checker, object, skills *value) {
	problem := c.report(BadField, skills.Span, notPaths)
	var paths []string
	items := itemsOf(skills)
	for _, item := range items {
		if item.Is(frontmatter.Map) {
			item = cmp.Or(item.Get("path"), item.Get("source"))
		}
		meant := strings.TrimSuffix(c.meantPath(item.Scalar()), "/"+skillFile)
		if isString(item) && p.note(object, meant, problem) != "" {
			paths = append(paths, jsonfile.Encode(meant))
		}
	}
	if len(paths) == len(items) {
		problem.withFix("list the paths alone", false, source.Replace(skills.Span, "["+strings.Join(paths, ", ")+"]"))
	}
}

// listPath returns the folder of a well-formed path, or reports why it has none.
func (p *Plugin) listPath(c *checker, object, item *value) string {
	written := item.Text
	switch target := c.resolve(written); {
	case target.Exists() && target.Kind == tree.Dir:
		if p.reach.dropsLinks && target.Path != filepath.Join(c.Dir, written) {
			// A link that stands for skills/ is another rule's finding.
			if path.Clean(written) != defaultFolder {
				p.note(object, written, c.report(BadPath, item.Span, "the path %s leads through a link", phrase.Quote(written)))
			}
			return ""
		}
		p.note(object, written, nil)
		return target.Path
	case target.Exists():
		problem := c.report(BadPath, item.Span, "the skills path %s is a file, and has to be a skill's folder", phrase.Quote(written))
		if folder, ok := strings.CutSuffix(written, "/"+skillFile); ok {
			p.note(object, folder, problem.rewrite(item, jsonfile.Encode(folder), true))
		}
	case strings.Contains(written, "*"):
		problem := c.report(BadPath, item.Span, "the skills path %s has a `*`, which no client expands; name the skills' folder",
			phrase.Quote(written))
		folder, _, _ := strings.Cut(written, "*")
		if p.note(object, folder, problem) != "" && strings.HasSuffix(folder, "/") {
			problem.rewrite(item, jsonfile.Encode(folder), false)
		}
	case !c.exists(written):
		problem := c.reportMissing(item, "skills", written)
		if path.Clean(written) == defaultFolder && target.Respelled == "" {
			// The plugin may have no skills, which is likely if it has something else.
			problem.Doubt = MaybeMeant
			if p.hasOtherParts() {
				problem.Doubt = LikelyMeant
			}
		}
		p.note(object, cmp.Or(target.Respelled, c.meantPath(written)), problem)
	}
	return ""
}

// listingOf returns the nearest listing at or above a skill's folder, and its path.
func (p *Plugin) listingOf(dir string) (*listing, string) {
	for above := range tree.Upward(dir, p.folder.Dir) {
		// A plugin's own folder has far more below it than skills.
		isTooWide := above == p.folder.Dir && above != dir && above != filepath.Dir(dir)
		if l := p.listings[above]; l != nil && !isTooWide {
			return l, above
		}
	}
	return nil, ""
}

// Holds reports whether dir is where the plugin has skills, or where its author thinks so.
func (p *Plugin) Holds(dir string) bool {
	if !tree.Within(p.folder.Dir, dir) {
		return false
	}
	l, _ := p.listingOf(dir)
	return l != nil || dir == p.folder.Dir || tree.Within(p.DefaultRoot(), dir) || p.isNearMiss(dir)
}
