package search_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xrash/smetrics"

	"github.com/skilllint/skilllint/internal/search"
)

func randomText(random *rand.Rand, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = "eaZ x"[random.IntN(5)]
	}
	return string(text)
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text, needle := randomText(random, random.IntN(1200)), randomText(random, 1+random.IntN(6))
		offsets := slices.Collect(search.Occurrences(text, needle))
		isElsewhere := func(at int) bool { return !strings.HasPrefix(text[at:], needle) }
		if len(offsets) != strings.Count(text, needle) || slices.ContainsFunc(offsets, isElsewhere) {
			t.Fatalf("%q in %q: %v", needle, text, offsets)
		}
		if search.Contains(text, needle) != strings.Contains(text, needle) {
			t.Fatalf("Contains(%q, %q) is wrong", text, needle)
		}
		other := randomText(random, random.IntN(7))
		if got, want := search.Distance(needle, other, 2), smetrics.WagnerFischer(needle, other, 1, 1, 1); min(got, 3) != min(want, 3) {
			t.Fatalf("Distance(%q, %q) = %d, want %d", needle, other, got, want)
		}
	}
}
