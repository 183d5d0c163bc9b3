package source

import "github.com/xrash/smetrics"

// Nearest returns the candidate that takes the fewest edits to reach from word,
// or "" when every one takes more than limit.
func Nearest(word string, candidates []string, limit int) string {
	best := ""
	for _, candidate := range candidates {
		if gap := len(candidate) - len(word); gap > limit || -gap > limit {
			continue
		}
		if distance := smetrics.WagnerFischer(word, candidate, 1, 1, 1); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}
