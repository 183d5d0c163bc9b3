package split

import (
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
)

// Small sections share a file, of up to sharedTokens. Those at the top have no subject in common, so only the tiniest do.
const (
	smallTokens  = 500
	tinyTokens   = 250
	sharedTokens = 3000
)

func (s *section) isScrap() bool {
	if s.parent.isTitle {
		return !s.isAlone && s.size.Tokens < tinyTokens
	}
	return !s.isAlone && s.size.Tokens < smallTokens
}

// group gives each section a file.
func (l *layout) group(chosen []*section) {
	scraps := map[*section]int{}
	for _, s := range chosen {
		if s.isScrap() {
			scraps[s.parent]++
		}
	}
	shared, filled := map[*section]*file{}, map[*file]int{}
	for _, s := range chosen {
		// Two files that say what they hold are better than one that cannot.
		isOneOfTwo := s.parent.isTitle && scraps[s.parent] == 2
		shares, f := s.isScrap() && !isOneOfTwo, shared[s.parent]
		if !shares || f == nil || filled[f]+s.size.Tokens > sharedTokens {
			f = &file{}
			l.files = append(l.files, f)
		}
		if shares {
			shared[s.parent] = f
		}
		m := &move{s, f}
		l.moves, f.moves = append(l.moves, m), append(f.moves, m)
		filled[f] += s.size.Tokens
	}
}

// isVague reports whether a name is one word, such as "examples", which says little away from the heading that it was under.
func isVague(stem string) bool { return !strings.Contains(stem, "-") && chars.IsASCII(stem) }

func (l *layout) nameFiles() {
	names := l.newNamer(l.folder)
	stemOf := func(s *section) string { return fileStem(l.skill.Masked(s.Title)) }
	for _, f := range l.files {
		first := f.moves[0].section
		stem, parent := stemOf(first), stemOf(first.parent)
		isShared := len(f.moves) > 1
		if isShared {
			f.title = l.skill.Folder()
			if title := topicOf(first.parent.Title); l.isQuotable(title) {
				f.title = title
			}
		}
		switch isTop := first.parent.isTitle; {
		case isShared && isTop:
			f.name = names.take("details")
		case isShared:
			f.name = names.take(parent, parent+"-details")
		case isTop:
			f.name = names.take(stem, stem+"-details")
		case isVague(stem) && len(parent+stem) < maxStem && !strings.Contains(parent, stem):
			f.name = names.take(parent + "-" + stem)
		default:
			f.name = names.take(stem, parent+"-"+stem)
		}
	}
}
