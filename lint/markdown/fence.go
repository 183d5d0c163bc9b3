package markdown

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// FencesPair is a quick test that each code fence has a partner. It ignores the blocks around
// them, so false means only that the outline has to be asked.
func FencesPair(text string) bool {
	for _, marker := range []string{"```", "~~~"} {
		open, end := 0, 0
		for at := range search.Occurrences(text, marker) {
			if at < end {
				continue
			}
			end = source.NextLine(text, at)
			rest := strings.TrimLeft(text[at:end], marker)
			switch length := end - at - len(rest); {
			case strings.Trim(text[source.LineStart(text, at):at], " \t>-*.0123456789") != "" || strings.Contains(rest, "`"):
			case open == 0:
				open = length
			case length >= open && strings.TrimSpace(rest) == "":
				open = 0
			}
		}
		if open != 0 {
			return false
		}
	}
	return true
}
