// Package split moves sections of a SKILL.md into files of their own, to bring a skill within its budgets.
//
// The result is one lint.Fix, which goes through the fixer's guard like any other. Nothing is written here.
package split

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

// Result is a split that the guard has accepted. It has no moves if the skill was within its budgets.
type Result struct {
	Patches               []*fixer.Patch
	Moves                 []Move
	Before, After, Budget Size
	// Relinked holds the other documents whose links now follow a heading, and Aliases the symbolic links
	// to SKILL.md whose folders do not get the new files. Both are absolute paths.
	Relinked, Aliases []string
}

// Move is a section, and the file that it goes to, from the skill's folder.
type Move struct {
	Title, File string
	Tokens      int
}

// ErrNoSection is wrapped by the error for a heading that names no section, or several.
var ErrNoSection = errors.New("no single section has the heading")

// Fit chooses the sections to move so that the skill is within its budgets.
func (b *Body) Fit() (*Result, error) {
	if b.size.Within(b.budget) {
		return &Result{Before: b.size, After: b.size, Budget: b.budget}, nil
	}
	l := b.fittingLayout(false)
	if !l.size.Within(b.budget) {
		l = b.fittingLayout(true)
	}
	if !l.size.Within(b.budget) {
		return nil, fmt.Errorf("with all that can move gone it would have %s, and the budgets are %s; %s", l.size, b.budget, b.obstacle())
	}
	return l.try()
}

// maxTries bounds the search for a choice that fits, which starts from estimates.
const maxTries = 6

// fittingLayout returns one that is within the budgets, or else the last that it tried.
func (b *Body) fittingLayout(terse bool) (l *layout) {
	b.weigh(terse)
	excess := b.size.minus(b.budget)
	for try := range maxTries {
		chosen, isEnough := b.choose(excess)
		l = b.layOut(chosen, terse)
		if l.size.Within(b.budget) || !isEnough {
			break
		}
		// Links grow as they are redirected, and definitions are copied. The margin doubles with each miss.
		saved, missed := savingOf(chosen), l.size.minus(b.budget)
		if missed.Tokens > 0 {
			excess.Tokens = saved.Tokens + missed.Tokens<<try
		}
		if missed.Lines > 0 {
			excess.Lines = saved.Lines + missed.Lines<<try
		}
	}
	return l
}

// Move moves the sections with these headings and no others, whatever the budgets.
func (b *Body) Move(headings ...string) (*Result, error) {
	var named []*section
	for _, heading := range headings {
		s, err := b.sectionNamed(heading)
		if err != nil {
			return nil, err
		}
		named = append(named, s)
	}
	return b.move(named)
}

// MovableAt returns the name by which Move knows the section whose heading holds an offset, if that can move.
func (b *Body) MovableAt(offset int) (heading string, ok bool) {
	for _, s := range b.sections {
		if s.Start <= offset && offset < s.End {
			canMove := !s.isTitle && s.pin == nil && !b.hasNothingToMove(s)
			return "#" + anchorsOf(b.outline.Headings)[s.Start], canMove
		}
	}
	return "", false
}

func (b *Body) move(named []*section) (*Result, error) {
	var chosen []*section
	for _, s := range slices.SortedFunc(slices.Values(named), inFileOrder) {
		switch {
		case len(chosen) > 0 && s.Start < chosen[len(chosen)-1].content.End: // it goes with the one above
		case s.pin != nil:
			return nil, errors.New(b.whyPinned(s))
		case b.hasNothingToMove(s):
			return nil, fmt.Errorf("%s has nothing to move", b.quote(s))
		default:
			s.isAlone = true
			chosen = append(chosen, s)
		}
	}
	return b.layOut(chosen, false).try()
}

func (b *Body) quote(s *section) string { return phrase.Quote(b.skill.Masked(s.Title)) }

// try makes the layout one fix, and puts that before the guard.
func (l *layout) try() (*Result, error) {
	l.carrySuppressions()
	result := &Result{Before: l.Body.size, After: l.size, Budget: l.budget}
	fix := lint.Fix{Title: "move sections to " + l.folder + "/", Changes: lint.Edit(l.skill.File, l.edits()...)}
	for _, f := range l.files {
		fix.Changes = append(fix.Changes, lint.Create(filepath.Join(l.skill.Dir, l.folder, f.name), l.render(f))...)
	}
	others := l.findOthers()
	if err := l.checkAliases(others.aliases); err != nil {
		return nil, err
	}
	for _, d := range others.documents {
		if edits := l.redirectFrom(d); edits != nil {
			fix.Changes = append(fix.Changes, lint.Edit(d.File, edits...)...)
			result.Relinked = append(result.Relinked, d.Path)
		}
	}
	fix.Replaces = l.replaced
	outcome, err := (&fixer.Fixer{Linter: l.linter, Isolated: l.isIsolated(others)}).Try(l.skill.Location, fix)
	if err != nil {
		return nil, err
	}
	for _, m := range l.moves {
		result.Moves = append(result.Moves, Move{l.skill.Masked(m.Title), l.folder + "/" + m.file.name, m.size.Tokens})
	}
	result.Patches, result.Aliases = outcome.Patches, others.aliases
	return result, nil
}
