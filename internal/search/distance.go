package search

import "github.com/xrash/smetrics"

// Distance is how many bytes have to be added, removed or replaced to turn a into b.
// Past limit it may return any larger number.
func Distance(a, b string, limit int) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > limit {
		return gap
	}
	if unmatched := max(bytesNotIn(a, b), bytesNotIn(b, a)); unmatched > limit {
		return unmatched
	}
	return smetrics.WagnerFischer(a, b, 1, 1, 1)
}

// bytesNotIn counts the bytes of a that have no partner in b. Each takes an edit, and this is far quicker to tell.
func bytesNotIn(a, b string) (unmatched int) {
	var partners [256]int32
	for i := range len(b) {
		partners[b[i]]++
	}
	for i := range len(a) {
		if partners[a[i]]--; partners[a[i]] < 0 {
			unmatched++
		}
	}
	return unmatched
}

// Nearest returns the candidate that takes the fewest edits to reach from word,
// or "" when every one takes more than limit.
func Nearest(word string, candidates []string, limit int) string {
	best := ""
	for _, candidate := range candidates {
		if distance := Distance(word, candidate, limit); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// IsSwap reports whether two words differ only in the order of two letters side by side.
func IsSwap(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
