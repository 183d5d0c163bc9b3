package fixer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
)

// acceptable reports whether a round of fixes keeps every guarantee.
func acceptable(before, after *skill.Skill, round []*lint.Finding) bool {
	var declared []string
	safe := true
	for _, finding := range round {
		declared, safe = append(declared, finding.Fix.Fields...), safe && finding.Fix.Safe
	}
	return after.IsText() && noClientWorse(before, after) && keepsOtherFields(before, after, declared) &&
		(!safe || keepsWords(before.File.Text, after.File.Text) && keepsBody(before, after))
}

func noClientWorse(before, after *skill.Skill) bool {
	for i, verdict := range after.Verdicts {
		if verdict.Harm() > before.Verdicts[i].Harm() {
			return false
		}
	}
	return true
}

func keepsOtherFields(before, after *skill.Skill, declared []string) bool {
	if before.Fields == nil || after.Fields == nil {
		return before.Fields == nil
	}
	if before.Frontmatter.Written.Err == nil && after.Frontmatter.Written.Err != nil {
		return false
	}
	values := map[string]int{}
	for i, field := range after.Fields.Fields {
		values[field.Key] = i
	}
	for _, field := range slices.Backward(before.Fields.Fields) {
		i, kept := values[field.Key]
		if !slices.Contains(declared, field.Key) && (!kept || i >= 0 && !field.Value.Equal(after.Fields.Fields[i].Value)) {
			return false
		}
		values[field.Key] = -1 // of a repeated key, only the last counts
	}
	for key, i := range values {
		if i >= 0 && !slices.Contains(declared, key) {
			return false
		}
	}
	return true
}

func keepsWords(before, after string) bool {
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != unicode.ReplacementChar
	}
	counts := map[string]int{}
	for word := range strings.FieldsFuncSeq(after, separates) {
		counts[word]++
	}
	for word := range strings.FieldsFuncSeq(before, separates) {
		if counts[word]--; counts[word] < 0 {
			return false
		}
	}
	return true
}

// keepsBody allows only a change of line ends, which is part of the encoding.
func keepsBody(before, after *skill.Skill) bool {
	return before.Body() == after.Body() || strings.Contains(before.Body(), "\r") && chars.Fold(before.Body()) == chars.Fold(after.Body())
}
