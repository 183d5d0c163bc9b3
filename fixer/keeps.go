package fixer

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != unicode.ReplacementChar
	})
}

// keepsWords lets words move between the batch's files, and lets go only of those that a fix says it replaces.
func keepsWords(b *batch) error {
	counts := map[string]int{}
	count := func(text string) {
		for word := range words(text) {
			counts[word]++
		}
	}
	for _, file := range b.files {
		count(source.Decode("", file.After).Text)
	}
	for _, f := range b.findings {
		for _, replaced := range f.Fix.Replaces {
			count(replaced)
		}
	}
	for _, file := range b.files {
		for word := range words(source.Decode("", file.Before).Text) {
			if counts[word]--; counts[word] < 0 {
				return errors.New("it would lose a word")
			}
		}
	}
	return nil
}

func keepsText(before, after *skill.Skill) error {
	if before.IsText() && !after.IsText() {
		return errors.New("SKILL.md could no longer be read")
	}
	return nil
}

func noClientWorse(before, after *skill.Skill) error {
	for _, c := range append(slices.Clip(client.All), client.Lenient) {
		if c.FaresWorse(before.Verdicts.Of(c), after.Verdicts.Of(c)) {
			return fmt.Errorf("%s would make less of the skill", c.Name)
		}
	}
	return nil
}

// keepsOtherFields allows a change only to the fields that the fixes name.
func keepsOtherFields(before, after *skill.Skill, b *batch) error {
	if before.Fields == nil {
		return nil
	}
	parsesAsWritten := func(s *skill.Skill) bool { return s.Fields != nil && s.Frontmatter.Written.Err == nil }
	needsRepairNow := parsesAsWritten(before) && !parsesAsWritten(after)
	if after.Fields == nil || needsRepairNow {
		return errors.New("the frontmatter would no longer parse")
	}
	declared := map[string]bool{}
	for _, f := range b.findings {
		for _, key := range f.Fix.Fields {
			declared[key] = true
		}
	}
	differs := func(field frontmatter.Field) bool {
		return !declared[field.Key] && !before.Fields.Get(field.Key).Equal(after.Fields.Get(field.Key))
	}
	if slices.ContainsFunc(before.Fields.Fields, differs) || slices.ContainsFunc(after.Fields.Fields, differs) {
		return errors.New("it would change another field")
	}
	return nil
}

// keepsBody stops a safe fix of the frontmatter from moving where the body starts. Line ends are part of the encoding.
func keepsBody(before, after *skill.Skill, b *batch) error {
	isUnsafe := func(f *lint.Finding) bool { return !f.Fix.Safe }
	inBody := func(edit source.Edit) bool { return edit.Start >= before.Main.Body.Start }
	change := b.changes[before.Path()]
	if change == nil || slices.ContainsFunc(change.Edits, inBody) || slices.ContainsFunc(b.findings, isUnsafe) {
		return nil
	}
	onlyLineEnds := strings.Contains(before.Body(), "\r") && chars.Fold(before.Body()) == chars.Fold(after.Body())
	if before.Body() != after.Body() && !onlyLineEnds {
		return errors.New("it would change the body")
	}
	return nil
}
