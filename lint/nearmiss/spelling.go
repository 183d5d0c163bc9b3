package nearmiss

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/tree"
)

// wordsOf splits text into runs of letters and digits, in lower case.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// shared counts the words of a that b has too, in the singular or the plural.
func shared(a, b []string) (count int) {
	for _, word := range a {
		if slices.ContainsFunc(b, func(other string) bool { return strings.TrimSuffix(other, "s") == strings.TrimSuffix(word, "s") }) {
			count++
		}
	}
	return count
}

// squash drops what varies between spellings of one name: separators, a number for its place in order, and the a of .yaml.
func squash(name string) string {
	dir, base := path.Split(name)
	if rest := strings.TrimLeft(base, "0123456789"); search.HasAnyPrefix(rest, "-", "_") && len(base)-len(rest) <= 2 {
		base = rest
	}
	// The separator between two numbers matters: 1-12 is not 11-2.
	var squashed strings.Builder
	afterDigit := false
	for _, word := range wordsOf(dir + strings.Replace(base, ".yaml", ".yml", 1)) {
		if afterDigit && chars.IsDigit(word[0]) {
			squashed.WriteByte('.')
		}
		squashed.WriteString(word)
		afterDigit = chars.IsDigit(word[len(word)-1])
	}
	return squashed.String()
}

// respelled looks in the skill for the same words with other separators.
func (f *Finder) respelled(m miss) Guess {
	if f.leavesSkill(m) || isCommonName(path.Base(m.tail)) {
		return Guess{}
	}
	names := f.bySquash[squash(tree.Relative(f.skill.Dir, m.Target.Path))]
	if names == nil {
		// A namesake has been weighed already.
		isNamesake := func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(m.tail)) }
		names = slices.DeleteFunc(slices.Clone(f.bySquash[squash(path.Base(m.tail))]), isNamesake)
	}
	return Guess{Targets: f.absolute(m, names[:min(len(names), maxNamesakes)]), Misspelled: true}
}

// misspelled corrects the first name in the path that is not there, if the rest then leads somewhere.
func (f *Finder) misspelled(m miss) Guess {
	guess := Guess{Misspelled: true}
	for _, from := range slices.Compact([]string{m.from, f.skill.Dir}) {
		dir, names := f.firstMissing(from, strings.Split(path.Clean(m.Path), "/"))
		if len(names) == 0 || !tree.Within(f.skill.Project.Boundary, dir) {
			continue
		}
		entries, _ := f.skill.Project.FS.List(dir)
		if f.comparisons -= len(entries); f.comparisons < 0 {
			return Guess{}
		}
		for _, e := range entries {
			if !looksAlike(names[0], e.Name) {
				continue
			}
			target := f.skill.Project.FS.Resolve(dir, path.Join(e.Name, path.Join(names[1:]...)))
			isNew := target.Exists() && target.Path != m.Document.Path && !slices.Contains(guess.Targets, target.Path)
			if isNew && f.isSlip(m, names[0], e.Name, target.Path) {
				guess.Targets = append(guess.Targets, target.Path)
			}
		}
	}
	return guess
}

// firstMissing follows names from dir as far as they lead, and returns the folder reached and the names that are left.
func (f *Finder) firstMissing(dir string, names []string) (string, []string) {
	for i, name := range names {
		target := f.skill.Project.FS.Resolve(dir, name)
		if target.Kind != tree.Dir {
			return dir, names[i:]
		}
		dir = target.Path
	}
	return dir, nil
}

// looksAlike is the quick test. Another number is another file, and so is another type.
func looksAlike(written, name string) bool {
	if gap := len(written) - len(name); gap > 2 || gap < -2 || !strings.EqualFold(filepath.Ext(written), filepath.Ext(name)) {
		return false
	}
	return search.Distance(strings.ToLower(written), strings.ToLower(name), 2) <= 2 && haveSameDigits(written, name)
}

func haveSameDigits(a, b string) bool {
	isOther := func(r rune) bool { return !unicode.IsDigit(r) }
	return slices.Equal(slices.DeleteFunc([]rune(a), isOther), slices.DeleteFunc([]rune(b), isOther))
}

// isSlip tells a slip of the fingers from the name of another file, such as react.md beside preact.md.
func (f *Finder) isSlip(m miss, written, name, target string) bool {
	typed, meant := differingWords(wordsOf(written), wordsOf(name))
	// The link's own text has the word as it is typed.
	if slices.Contains(m.label, typed) && !slices.Contains(m.label, meant) && shared([]string{typed}, []string{meant}) == 0 {
		return false
	}
	if !chars.IsASCII(typed) {
		return false // one character there is a word
	}
	isVouchedFor := slices.Contains(m.label, meant) || strings.Contains(m.Label(), name)
	isUnused := tree.Within(f.skill.Dir, target) && !f.skill.Mentioned()[tree.Relative(f.skill.Dir, target)]
	length := max(len(typed), len(meant))
	isOneOff := search.Distance(typed, meant, 1) == 1
	// A letter more or less at the start makes another word more often than one further on.
	isDropOrDouble := isOneOff && len(typed) != len(meant) && chars.Head(typed, 1) == chars.Head(meant, 1)
	switch {
	case isVouchedFor:
		return true
	case search.IsSwap(typed, meant), isDropOrDouble:
		return length >= 4 || isUnused
	case isOneOff && isUnused:
		return length >= 5
	case isOneOff || isUnused:
		return length >= 8
	}
	return false
}

// differingWords returns what is left of two names without the words that both start and end in.
func differingWords(a, b []string) (string, string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(a, ""), strings.Join(b, "")
}
