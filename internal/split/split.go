// Package split moves sections of a SKILL.md into files of their own, to bring a skill within its budgets.
//
// The result is one lint.Fix, which goes through the fixer's guard like any other. Nothing is written here.
package split

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tokens"
)

// Size is what the budgets measure: the tokens of the body, and the lines of the whole file.
type Size struct{ Tokens, Lines int }

// Within reports whether neither count is over its budget.
func (s Size) Within(budget Size) bool { return s.Tokens <= budget.Tokens && s.Lines <= budget.Lines }

func (s Size) plus(other Size) Size  { return Size{s.Tokens + other.Tokens, s.Lines + other.Lines} }
func (s Size) minus(other Size) Size { return Size{s.Tokens - other.Tokens, s.Lines - other.Lines} }

func (s Size) String() string {
	return phrase.Plural(s.Tokens, "token") + " and " + phrase.Plural(s.Lines, "line")
}

// sizeOf is for a part of a body that has been counted whole.
func sizeOf(text string) Size {
	count, _ := tokens.Count(text)
	return Size{count, strings.Count(text, "\n")}
}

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
var ErrNoSection = errors.New("no one section has the heading")

// Body is a SKILL.md, read for splitting.
type Body struct {
	linter *lint.Linter
	skill  *skill.Skill
	// realPath is that of SKILL.md, with a link followed.
	realPath string
	// text is the file's, with each lone CR as LF.
	text         string
	outline      *markdown.Outline
	size, budget Size
	language     *language
	// root stands for the whole body, and sections holds all below it in file order.
	root     *section
	sections []*section
	pins     []pin
	links    []link
	labels   labels
}

// Read returns the body of a skill, or the reason why no part of it can move.
func Read(linter *lint.Linter, at discover.Location) (*Body, error) {
	s, settings := linter.Load(at), linter.Settings(at.Path())
	if err := checkReadable(linter, s); err != nil {
		return nil, err
	}
	b := &Body{
		linter: linter, skill: s, text: source.WithoutLoneCR(s.File.Text), outline: s.Main.Outline(),
		budget: Size{settings.MaxTokens, settings.MaxLines}, links: linksIn(s.Main), realPath: linter.Files().Follow(at.Path()).Path,
	}
	var err error
	if b.size, err = b.measure(b.text); err != nil {
		return nil, err
	}
	b.language, b.labels = b.detectLanguage(), b.findLabels()
	b.pins = b.findPins()
	b.findSections()
	return b, nil
}

// maxHeadings bounds the work, since each section is weighed and named.
const maxHeadings = 20_000

func checkReadable(linter *lint.Linter, s *skill.Skill) error {
	s.Main.Outline()
	s.Main.References()
	switch {
	case s.Err != nil:
		return s.Err
	case !s.IsText():
		return errors.New("it is not text")
	case s.Main.Dir() != s.Dir:
		return fmt.Errorf("it is a link to %s, and the new files would belong beside that",
			linter.Relative(linter.Files().Follow(s.Path()).Path))
	case s.Frontmatter.Found && s.Fields == nil:
		return errors.New("its frontmatter cannot be read; repair that first")
	case s.Main.UncheckedFrom > 0:
		return fmt.Errorf("it has more than %s links and paths", phrase.Thousands(skill.MaxReferences))
	case len(s.Main.Outline().Headings) > maxHeadings:
		return fmt.Errorf("it has more than %s headings", phrase.Thousands(maxHeadings))
	}
	return s.Main.OutlineErr
}

// measure returns the size of a SKILL.md that has this one's frontmatter.
func (b *Body) measure(text string) (Size, error) {
	count, err := tokens.Count(strings.TrimSpace(text[b.skill.Main.Body.Start:]))
	return Size{count, strings.Count(strings.TrimSuffix(source.WithoutLoneCR(text), "\n"), "\n") + 1}, err
}

// maxTries bounds the search for a choice that fits, which starts from estimates.
const maxTries = 6

// Fit chooses the sections to move so that the skill is within its budgets.
func (b *Body) Fit() (*Result, error) {
	if b.size.Within(b.budget) {
		return &Result{Before: b.size, After: b.size, Budget: b.budget}, nil
	}
	var least Size
	for _, terse := range []bool{false, true} {
		b.weigh(terse)
		excess := b.size.minus(b.budget)
		for try := range maxTries {
			chosen, isEnough := b.choose(excess)
			l := b.layOut(chosen, terse)
			if least = l.size; least.Within(b.budget) {
				return l.try()
			} else if !isEnough {
				break
			}
			// Links grow as they are redirected, and definitions are copied.
			saved, missed := savingOf(chosen), l.size.minus(b.budget)
			if missed.Tokens > 0 {
				excess.Tokens = saved.Tokens + missed.Tokens<<try
			}
			if missed.Lines > 0 {
				excess.Lines = saved.Lines + missed.Lines<<try
			}
		}
	}
	return nil, fmt.Errorf("with all that can move gone it would have %s, and the budgets are %s; %s", least, b.budget, b.obstacle())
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
			return "#" + anchorsOf(b.outline.Headings)[s.Start], !s.isTitle && s.pin == nil && !b.hasNothingToMove(s)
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
			s.isAlone, chosen = true, append(chosen, s)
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
