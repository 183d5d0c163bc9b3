package fixer

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Diff returns the patch in the form of git apply, with paths that start from the folder base.
// A masked one has no credential in it, and is only for reading.
func (p *Patch) Diff(base string, masked bool) (string, error) {
	var patch strings.Builder
	for _, file := range p.Files {
		before, after := file.Before, file.After
		// The whole texts are masked, since a hunk may start in the middle of a key.
		if masked {
			before, after = maskedText(before), maskedText(after)
		}
		from, to := tree.Relative(base, file.Path), tree.Relative(base, file.NewPath)
		old := quotePath("a/" + from)
		patch.WriteString("diff --git " + old + " " + quotePath("b/"+to) + "\n" + file.extendedHeader(from, to))
		if file.Creates {
			old = "/dev/null"
		}
		hunks, err := udiff.ToUnified(old, quotePath("b/"+to), before, udiff.Lines(before, after), udiff.DefaultContextLines)
		if err != nil {
			return "", err
		}
		patch.WriteString(hunks)
	}
	return patch.String(), nil
}

func maskedText(raw string) string { return secret.Mask(source.Decode("", raw).Text) }

// extendedHeader says what happens to the file besides the change of its text.
func (f *File) extendedHeader(from, to string) (header string) {
	switch {
	case f.Creates && f.MakesExecutable:
		header = fmt.Sprintf("new file mode %s\n", git.Executable)
	case f.Creates:
		header = fmt.Sprintf("new file mode %s\n", git.Plain)
	case f.MakesExecutable:
		header = fmt.Sprintf("old mode %s\nnew mode %s\n", git.Plain, git.Executable)
	}
	if from != to {
		header += fmt.Sprintf("rename from %s\nrename to %s\n", quotePath(from), quotePath(to))
	}
	return header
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
