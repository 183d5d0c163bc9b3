package split

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// others is what leads to SKILL.md from the rest of its repository.
type others struct {
	// documents may link to one of its headings.
	documents []*skill.Document
	// aliases are the symbolic links to it from other folders.
	aliases []string
}

func (l *layout) findOthers() *others {
	found, root := &others{}, l.skill.Dir
	if l.skill.Project.IsRepository {
		root = l.skill.Project.Root
	}
	l.search(root, found)
	return found
}

// checkAliases refuses to take sections from a link that has the whole skill today.
func (l *layout) checkAliases(aliases []string) error {
	for _, alias := range aliases {
		isWhole := true
		for name := range l.skill.Mentioned() {
			isWhole = isWhole && l.skill.Project.FS.Resolve(filepath.Dir(alias), name).Exists()
		}
		if isWhole {
			return fmt.Errorf("%s is a link to it, and would not have the new files; link the skill's folder in its place",
				l.linter.Relative(alias))
		}
	}
	return nil
}

func (l *layout) search(dir string, found *others) {
	project := l.skill.Project
	entries, _ := project.FS.List(dir)
	for _, e := range entries {
		path := tree.Join(dir, e.Name)
		switch {
		case discover.IsSkipped(e.Name):
		case e.Kind == tree.Dir:
			if tree.Within(l.skill.Dir, path) || tree.Within(path, l.skill.Dir) || !project.Prunes(path, true) {
				l.search(path, found)
			}
		case !skill.IsMarkdown(e.Name):
		case e.Kind == tree.Link:
			sharesFolder := dir == l.skill.Dir || project.FS.Resolve(dir, l.folder).Path == tree.Join(l.skill.Dir, l.folder)
			if !sharesFolder && project.FS.Follow(path).Path == l.realPath {
				found.aliases = append(found.aliases, path)
			}
		case path != l.realPath:
			// Only the few that match are kept, since a skill holds on to all that it opens.
			if text, _, _ := project.FS.Read(path); strings.Contains(text, l.skill.Name+"#") {
				if d := l.skill.Open(tree.Relative(l.skill.Dir, path)); d != nil {
					found.documents = append(found.documents, d)
				}
			}
		}
	}
}
