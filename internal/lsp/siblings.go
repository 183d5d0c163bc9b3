package lsp

import (
	"os"
	"path/filepath"
	"time"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// A skill is compared with its siblings, which may be a thousand. Asking when they were written is much quicker than reading them.

// clockSlack allows for file systems that keep times to two seconds.
const clockSlack = 2 * time.Second

// changesSince returns what has to be read again on a save: every skill that was checked,
// and those siblings of the open ones that have been written to, or whose surroundings have.
func changesSince(since time.Time, linter *lint.Linter, open []*lint.Summary) *tree.Changes {
	changes := tree.NewChanges()
	for path := range linter.Traced(nil) {
		if discover.IsSkillFile(filepath.Base(path)) {
			changes.Edit(path)
		}
	}
	for path := range siblingPaths(linter, open) {
		switch info, err := os.Stat(path); {
		case err != nil:
			changes.Move(path)
		case info.ModTime().Before(since.Add(-clockSlack)):
		case info.IsDir():
			changes.Move(path) // a file has come or gone, and its own time may be old
		default:
			changes.Edit(path)
		}
	}
	return changes
}

// siblingPaths returns each sibling's SKILL.md and manifests, and all that is in the folders above it, where its configuration is.
func siblingPaths(linter *lint.Linter, open []*lint.Summary) map[string]bool {
	paths, above := map[string]bool{}, map[string]bool{}
	for _, scope := range linter.Scopes(open) {
		for _, sibling := range scope.Members {
			paths[sibling.Path()] = true
			for _, manifest := range sibling.Place.Manifests {
				paths[manifest.Path()] = true
			}
			for dir := range tree.Upward(filepath.Dir(sibling.Dir), sibling.Project.Boundary) {
				if tree.Within(sibling.Project.Boundary, dir) || tree.Within(scope.Dir, dir) {
					above[dir] = true
				}
			}
		}
	}
	for dir := range above {
		paths[dir] = true
		entries, _ := linter.Files().List(dir)
		for _, e := range entries {
			if !discover.IsSkipped(e.Name) {
				paths[tree.Join(dir, e.Name)] = true
			}
		}
	}
	return paths
}
