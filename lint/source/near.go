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

// DidYouMean is a clause that offers the candidate nearest to a word that is not one of them.
func DidYouMean(word string, candidates []string) string {
	word = Head(word, 64)
	if near := Nearest(word, candidates, max(3, len(word)/2)); near != "" {
		return "; did you mean `" + near + "`?"
	}
	return ""
}
