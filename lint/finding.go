package lint

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Finding is one problem at one place.
type Finding struct {
	Rule     *Rule
	Severity Severity
	Message  string
	// Consequence says what real clients do because of it.
	Consequence string
	// Path is relative to the working directory, with forward slashes; AbsolutePath is the same file.
	Path, AbsolutePath string
	// Skill is the absolute path of the SKILL.md that it belongs to, if any.
	Skill      string
	Span       source.Span
	Start, End source.Position
	Excerpt    Excerpt
	Fix        *Fix
	// Amount is the size that is over a budget, so that a baseline can tell when it grows.
	Amount int

	file   *source.File
	causes []client.Cause
	advice bool
	// digest stands for marked text that had to be masked.
	digest string
}

// Excerpt is the first line of a finding, with credentials masked. A long line is cut on both sides.
type Excerpt struct{ Before, Marked, After string }

// Fix is a repair to a SKILL.md.
type Fix struct {
	Title string
	// Safe is set when only the frontmatter or the encoding changes, there is one
	// sensible reading, and every word stays.
	Safe  bool
	Edits []source.Edit
	// Ranges holds where each of Edits starts and ends.
	Ranges [][2]source.Position
	// Reencodes is set when the edits also turn UTF-16 into UTF-8, which no edit to the text can say.
	Reencodes bool
	// Rename is the file's new name, if it gets one.
	Rename string
	// Fields names the top-level fields whose value it may change.
	Fields []string
}

// Text is the message with its consequence.
func (f *Finding) Text() string {
	if f.Consequence == "" {
		return f.Message
	}
	return f.Message + " (" + f.Consequence + ")"
}

// At sets the finding's severity.
func (f *Finding) At(severity Severity) *Finding {
	f.Severity = severity
	return f
}

// AtMost lowers the finding's severity to a ceiling.
func (f *Finding) AtMost(ceiling Severity) *Finding { return f.At(min(f.Severity, ceiling)) }

// AsAdvice makes the finding a note that --strict leaves alone.
func (f *Finding) AsAdvice() *Finding {
	f.advice = true
	return f.At(Note)
}

// Explains makes this the finding for clients that trip over these causes.
func (f *Finding) Explains(causes ...client.Cause) *Finding {
	f.causes = append(f.causes, causes...)
	return f
}

// WithFix offers a fix. One that would change nothing is left out.
func (f *Finding) WithFix(fix Fix) *Finding {
	if len(fix.Edits) > 0 || fix.Rename != "" {
		f.Fix = &fix
	}
	return f
}

func (f *Finding) breaksSpec() bool { return f.Rule.Spec && !f.advice }

// excerptReach is how many bytes of a line are kept on each side of a finding's start.
const excerptReach = 240

// locate fills in everything that needs the file, and then lets go of it.
func (f *Finding) locate(workDir string) {
	file := f.file
	f.file = nil
	// A file that was read a second time may have shrunk since.
	f.Span = source.Span{Start: min(f.Span.Start, len(file.Text)), End: min(max(f.Span.End, f.Span.Start), len(file.Text))}
	f.Path = tree.Relative(workDir, f.AbsolutePath)
	f.Start, f.End = file.Position(f.Span.Start), file.Position(f.Span.End)
	f.Message = secret.Mask(f.Message)
	if f.Fix != nil {
		for _, edit := range f.Fix.Edits {
			f.Fix.Ranges = append(f.Fix.Ranges, [2]source.Position{file.Position(edit.Start), file.Position(edit.End)})
		}
	}
	_, line := file.LineAt(f.Span.Start)
	start := min(max(f.Span.Start, line.Start), line.End)
	from, to := runeStart(file.Text, max(line.Start, start-excerptReach)), runeStart(file.Text, min(line.End, start+excerptReach))
	kept := strings.Clone(secret.MaskPart(file.Text, source.Span{Start: from, End: max(to, start)}))
	end := min(max(f.Span.End, start)-from, len(kept))
	f.Excerpt = Excerpt{kept[:start-from], kept[start-from : end], kept[end:]}
	if f.Excerpt.Marked != file.Text[start:from+end] {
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

func compareFindings(a, b *Finding) int {
	if order := cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Rule.ID, b.Rule.ID), strings.Compare(a.Message, b.Message))
}

// Subject tells a finding from others of its rule in its file. It stays the same when lines
// move or messages are reworded, and for a size over a budget, when the size changes.
func (f *Finding) Subject() string {
	if f.Amount > 0 {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, chars.Head(chars.Fold(f.Excerpt.Marked), 100)) + f.digest
}
