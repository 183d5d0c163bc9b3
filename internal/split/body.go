package split

import (
	"errors"
	"fmt"
	"strings"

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
	targets  targets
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
	b.pins, b.targets = b.findPins(), b.findTargets()
	b.findSections()
	b.describeSections()
	return b, nil
}

// maxHeadings bounds the work, since each section is weighed and named.
const maxHeadings = 20_000

func checkReadable(linter *lint.Linter, s *skill.Skill) error {
	// The limits show only once these have been worked out.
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
