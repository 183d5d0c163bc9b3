package config

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheIndexLosesNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	join := func(names ...string) string {
		picked := make([]string, 1+random.IntN(3))
		for i := range picked {
			picked[i] = names[random.IntN(len(names))]
		}
		return strings.Join(picked, "/")
	}
	for range 3000 {
		var list patterns
		for range 1 + random.IntN(4) {
			start, end := []string{"", "", "/", "!"}[random.IntN(4)], []string{"", "", "/", " "}[random.IntN(4)]
			list.add(start + join("pdf", "a b", "x.md", "*", "**", "p*", "*.md", "p?f", "[pq]df", "p[d]*", `a\ b`, "*d*") + end)
		}
		path, isDir := join("pdf", "qdf", "a b", "x.md", "p"), random.IntN(2) == 0
		if want := compile(strings.Join(list.lines, "\n")).MatchPath(path, isDir); list.match(path, isDir) != want {
			t.Fatalf("%q on %q: want %t", list.lines, path, want)
		}
	}
}

func TestAPathHasFewCandidatesAmongThousandsOfPatterns(t *testing.T) {
	for _, form := range []string{"skills/s%04d", "skills/s%04d/SKILL.md", "skills/s%04d*/**", "**/*%04d/*.md"} {
		var index patternIndex
		for i := range 2000 {
			index.add(fmt.Sprintf(form, i), i)
		}
		if n := len(index.candidates("skills/s0007/SKILL.md")); n == 0 || n > 5 {
			t.Errorf("%s: %d candidates", form, n)
		}
	}
}
