package lint

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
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
	// GrownFrom is the amount in the baseline, if the finding is reported because it has grown since.
	GrownFrom int
	// Unshipped is set in a fixture, a template or a draft, where it never fails a run.
	Unshipped bool
	// Panicked is set when it says only that the rule could not finish.
	Panicked bool

	basis  *tree.Trace
	file   *source.File
	causes []client.Cause
	advice bool
	// digest stands for marked text that had to be masked.
	digest string
}

// Text is the message with its details.
func (f *Finding) Text() string {
	if details := f.Details(); details != nil {
		return f.Message + " (" + strings.Join(details, "; ") + ")"
	}
	return f.Message
}

// Details says what clients do because of the finding, and why a baseline no longer covers it.
func (f *Finding) Details() (details []string) {
	if f.Consequence != "" {
		details = append(details, f.Consequence)
	}
	if f.GrownFrom > 0 {
		details = append(details, "it has grown from "+phrase.Thousands(f.GrownFrom)+" in the baseline")
	}
	return details
}

// Owner returns what the finding is a part of: its skill's folder, or else its own file.
func (f *Finding) Owner() string {
	if f.Skill != "" {
		return filepath.Dir(f.Skill)
	}
	return f.AbsolutePath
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

// RestsOn names another path that a finding from RunAll depends on, so that a run on a change to it reports the finding.
func (f *Finding) RestsOn(path string, aspect tree.Aspect) *Finding {
	if f.basis == nil {
		f.basis = &tree.Trace{}
	}
	f.basis.Add(path, aspect)
	return f
}

// WithFix offers a fix. One that would change nothing is left out.
func (f *Finding) WithFix(fix Fix) *Finding {
	if len(fix.Changes) > 0 {
		f.Fix = &fix
	}
	return f
}

// AddToFix makes the finding's fix, if it has one, mend one more place.
func (f *Finding) AddToFix(more Fix) {
	if f.Fix == nil || len(more.Changes) == 0 {
		return
	}
	f.Fix.Safe, f.Fix.Replaces = f.Fix.Safe && more.Safe, append(f.Fix.Replaces, more.Replaces...)
	for _, change := range more.Changes {
		i := slices.IndexFunc(f.Fix.Changes, func(c Change) bool { return c.AbsolutePath == change.AbsolutePath })
		if i < 0 {
			f.Fix.Changes = append(f.Fix.Changes, change)
		} else {
			f.Fix.Changes[i].Edits = append(f.Fix.Changes[i].Edits, change.Edits...)
		}
	}
}

// IsAboutVerdict reports whether the finding says why a client skips the skill or loses its text.
func (f *Finding) IsAboutVerdict() bool {
	isLeftOver := f.Rule.runsLast() && f.causes != nil
	return f.Consequence != "" || isLeftOver
}

func (f *Finding) breaksSpec() bool { return f.Rule.Spec && !f.advice }

// WorstFirst orders findings from errors down to notes.
func WorstFirst(a, b *Finding) int { return cmp.Compare(b.Severity, a.Severity) }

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
