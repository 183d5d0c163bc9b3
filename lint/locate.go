package lint

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Excerpt is the first line of a finding, with credentials masked. A long line is cut on both sides.
type Excerpt struct{ Before, Marked, After string }

// excerptReach is how many bytes of a line are kept on each side of a finding's start.
const excerptReach = 240

// locate fills in everything that needs the finding's file, and then lets go of it. secrets are those of that file.
func (f *Finding) locate(workDir string, secrets *secret.Secrets) {
	file := f.file
	f.file = nil
	// A file that was read a second time may have shrunk since.
	f.Span = source.Span{Start: min(f.Span.Start, len(file.Text)), End: min(max(f.Span.End, f.Span.Start), len(file.Text))}
	f.Path = tree.Relative(workDir, f.AbsolutePath)
	f.Start, f.End = file.Position(f.Span.Start), file.Position(f.Span.End)
	f.Message, f.Consequence = secrets.Mask(f.Message), secrets.Mask(f.Consequence)
	f.cutExcerpt(file, secrets)
	if f.Fix == nil {
		return
	}
	f.Fix.Title = secrets.Mask(f.Fix.Title)
	for i := range f.Fix.Changes {
		f.Fix.Changes[i].locate(workDir, secrets)
	}
}

func (c *Change) locate(workDir string, secrets *secret.Secrets) {
	c.Path = tree.Relative(workDir, c.AbsolutePath)
	if c.file == nil {
		return
	}
	for _, edit := range c.Edits {
		c.Ranges = append(c.Ranges, [2]source.Position{c.file.Position(edit.Start), c.file.Position(edit.End)})
		c.HoldsSecret = c.HoldsSecret || secrets.Mask(edit.Text) != edit.Text
	}
	c.file = nil
}

func (f *Finding) cutExcerpt(file *source.File, secrets *secret.Secrets) {
	_, line := file.LineAt(f.Span.Start)
	start := min(max(f.Span.Start, line.Start), line.End)
	from := runeStart(file.Text, max(line.Start, start-excerptReach))
	to := runeStart(file.Text, min(line.End, start+excerptReach))
	// The copy lets go of the file's text.
	kept := strings.Clone(secrets.Part(source.Span{Start: from, End: max(to, start)}))
	end := min(max(f.Span.End, start)-from, len(kept))
	f.Excerpt = Excerpt{kept[:start-from], kept[start-from : end], kept[end:]}
	if isMasked := f.Excerpt.Marked != file.Text[start:from+end]; isMasked {
		f.digest = fmt.Sprintf(" %.6x", sha256.Sum256([]byte(f.Span.In(file.Text))))
	}
	if from > line.Start {
		f.Excerpt.Before = "…" + f.Excerpt.Before
	}
	if to < line.End {
		f.Excerpt.After += "…"
	}
}

func runeStart(text string, offset int) int {
	for back := range utf8.UTFMax {
		if at := offset - back; at <= 0 || at >= len(text) || utf8.RuneStart(text[at]) {
			return at
		}
	}
	return offset
}
