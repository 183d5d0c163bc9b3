package split

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// others is what leads to SKILL.md from the rest of its repository.
type others struct {
	// documents may link to one of its headings.
	documents []*skill.Document
	// links are the symbolic links to it, and aliases those of them whose folder would not have the new files.
	links, aliases []string
}

func (l *layout) findOthers() (found others) {
	project, root := l.skill.Project, l.skill.Dir
	if project.IsRepository {
		root = project.Root
	}
	files, links := l.markdownBelow(root)
	for _, link := range links {
		if project.FS.Follow(link).Path != l.realPath {
			continue
		}
		found.links = append(found.links, link)
		if !l.sharesFolder(filepath.Dir(link)) {
			found.aliases = append(found.aliases, link)
		}
	}
	// Only the few that match are opened, since a skill holds on to all that it opens.
	for i, mayLink := range lint.Parallel(files, l.mayLinkToHeading) {
		if !mayLink {
			continue
		}
		if d := l.skill.Open(tree.Relative(l.skill.Dir, files[i])); d != nil {
			found.documents = append(found.documents, d)
		}
	}
	return found
}

// markdownBelow returns the Markdown files in a tree, and the symbolic links that are named as one.
func (l *layout) markdownBelow(dir string) (files, links []string) {
	entries, _ := l.skill.Project.FS.List(dir)
	for _, e := range entries {
		path := tree.Join(dir, e.Name)
		switch {
		case discover.IsSkipped(e.Name):
		case e.Kind == tree.Dir && l.isSearched(path):
			moreFiles, moreLinks := l.markdownBelow(path)
			files, links = append(files, moreFiles...), append(links, moreLinks...)
		case e.Kind == tree.File && skill.IsMarkdown(e.Name):
			files = append(files, path)
		case e.Kind == tree.Link && skill.IsMarkdown(e.Name):
			links = append(links, path)
		}
	}
	return files, links
}

// isSearched leaves out the folders that git ignores, unless the skill is there.
func (l *layout) isSearched(dir string) bool {
	return tree.Within(l.skill.Dir, dir) || tree.Within(dir, l.skill.Dir) || !l.skill.Project.Prunes(dir, true)
}

func (l *layout) mayLinkToHeading(path string) bool {
	text, _, _ := l.skill.Project.FS.Read(path)
	return path != l.realPath && strings.Contains(text, l.skill.Name+"#")
}

// sharesFolder reports whether the new files can be reached from a folder as they can from the skill's.
func (l *layout) sharesFolder(dir string) bool {
	return dir == l.skill.Dir || l.skill.Project.FS.Resolve(dir, l.folder).Path == tree.Join(l.skill.Dir, l.folder)
}

// isIsolated reports whether it is certain that no other skill leads to a heading of this one.
func (l *layout) isIsolated(found others) bool {
	leadsHere := func(d *skill.Document) bool {
		if tree.Within(l.skill.Dir, d.Path) {
			return false
		}
		// Its own skill may also read a path from its folder, which is not known here.
		return strings.Contains(d.Text, l.skill.Folder()+"/"+l.skill.Name+"#") || len(l.linksToMain(d)) > 0
	}
	return l.skill.Project.IsRepository && found.links == nil && !slices.ContainsFunc(found.documents, leadsHere)
}

// checkAliases refuses to take sections from a link that has the whole skill today.
func (l *layout) checkAliases(aliases []string) error {
	for _, alias := range aliases {
		if l.hasAllFiles(filepath.Dir(alias)) {
			return fmt.Errorf("%s is a link to it, and would not have the new files; link the skill's folder in its place",
				l.linter.Relative(alias))
		}
	}
	return nil
}

func (l *layout) hasAllFiles(dir string) bool {
	for name := range l.skill.Mentioned() {
		if !l.skill.Project.FS.Resolve(dir, name).Exists() {
			return false
		}
	}
	return true
}
