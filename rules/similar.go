package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/tree"
)

const (
	// mostDifferences is how many words two descriptions may differ by, and fewestWords how long they must be for that to be few.
	mostDifferences = 2
	fewestWords     = 8
	// mostCompared bounds how many descriptions with the same rare word one is compared with.
	mostCompared = 16
)

var descriptionSimilar = &lint.Rule{
	ID: "description-similar", Severity: lint.Note, Source: fromGuide,
	Summary: "The descriptions of two skills that are installed together differ by a word or two.",
	Why:     "The model has only those words to choose between them.",
	Bad: inSkill + "-- skills/bills/SKILL.md --\n---\nname: bills\n" +
		"description: Converts invoices to CSV. Use when the user shares a bill.\n" + closing,
	Good: inSkill + "-- skills/receipts/SKILL.md --\n" + otherSkill,
	RunAll: func(s *lint.Survey) {
		for _, scope := range s.Scopes {
			if len(scope.Members) > 1 && s.KeepsNotesIn(scope) {
				checkSimilar(s, scope)
			}
		}
	},
}

// checkSimilar rests on this: of two texts that differ by two words, the three rarest words of one and of the other
// have one in common.
func checkSimilar(s *lint.Survey, scope *lint.Scope) {
	words, counts := numberWords(scope.Members)
	rarest := map[*lint.Summary][]int{}
	withWord := map[int][]*lint.Summary{}
	for _, member := range scope.Members {
		if len(words[member]) < fewestWords {
			continue
		}
		rarest[member] = rarestOf(words[member], counts)
		for _, word := range rarest[member] {
			if counts[word] > 1 && len(withWord[word]) < mostCompared {
				withWord[word] = append(withWord[word], member)
			}
		}
	}
	for _, sk := range scope.Linted {
		var candidates []*lint.Summary
		for _, word := range rarest[sk] {
			candidates = append(candidates, withWord[word]...)
		}
		i := slices.IndexFunc(candidates, func(other *lint.Summary) bool {
			isTwin := other.Description == sk.Description || other.SkillName == sk.SkillName // other rules report those
			return !isTwin && differsBy(words[sk], words[other], mostDifferences) && installedTogether(scope.Dir, sk, other)
		})
		if i >= 0 {
			s.Report(sk, sk.DescriptionSpan,
				"the description of the skill in %s differs from this by two words at most; say what sets each apart",
				quoteFolder(candidates[i])).RestsOn(candidates[i].Path(), tree.Content)
		}
	}
}

// numberWords returns each description as numbers that stand for its words, and how often each number occurs.
func numberWords(skills []*lint.Summary) (words map[*lint.Summary][]int, counts []int) {
	words = make(map[*lint.Summary][]int, len(skills))
	numbers := map[string]int{}
	for _, sk := range skills {
		var numbered []int
		for word := range strings.FieldsSeq(strings.ToLower(sk.Description)) {
			word = strings.TrimRight(word, ".,")
			number, isKnown := numbers[word]
			if !isKnown {
				number = len(counts)
				numbers[word], counts = number, append(counts, 0)
			}
			counts[number]++
			numbered = append(numbered, number)
		}
		words[sk] = numbered
	}
	return words, counts
}

func rarestOf(words, counts []int) []int {
	byRarity := func(a, b int) int { return cmp.Or(counts[a]-counts[b], a-b) }
	rarest := make([]int, 0, mostDifferences+2)
	for _, word := range words {
		at, _ := slices.BinarySearchFunc(rarest, word, byRarity)
		rarest = slices.Insert(rarest, at, word)
		rarest = rarest[:min(len(rarest), mostDifferences+1)]
	}
	return rarest
}

// differsBy reports whether that many words added, dropped or changed can turn a into b.
func differsBy(a, b []int, edits int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || edits == 0 {
		return max(len(a), len(b)) <= edits
	}
	return differsBy(a[1:], b[1:], edits-1) || differsBy(a[1:], b, edits-1) || differsBy(a, b[1:], edits-1)
}
