package fixer

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skilllint/skilllint/lint/tree"
)

// Diff returns the change as a patch for git apply. As in git's own patches, paths start
// at the root of the repository; outside one they start at workDir.
func (c *Change) Diff(workDir string) (string, error) {
	base := workDir
	if c.Project.IsRepository {
		base = c.Project.Root
	}
	from, to := tree.Relative(base, c.Path()), tree.Relative(base, tree.Join(c.Dir, c.NewName))
	if c.Kind == tree.Link {
		from = tree.Relative(base, tree.Follow(c.Path()).Path)
		to = from
	}
	header := fmt.Sprintf("diff --git %s %s\n", quotePath("a/"+from), quotePath("b/"+to))
	if from != to {
		header += fmt.Sprintf("rename from %s\nrename to %s\n", quotePath(from), quotePath(to))
	}
	hunks, err := udiff.ToUnified(quotePath("a/"+from), quotePath("b/"+to), c.Before, udiff.Lines(c.Before, c.After), udiff.DefaultContextLines)
	return header + hunks, err
}

// quotePath writes an unusual path as git does, in C's notation.
func quotePath(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.Len() == len(path) && !strings.Contains(path, " ") {
		return path
	}
	return `"` + quoted.String() + `"`
}
