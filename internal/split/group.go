package split

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/tree"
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

// findFolder returns the one that the skill keeps its documents in.
func (b *Body) findFolder() string {
	entries, _ := b.skill.Project.FS.List(b.skill.Dir)
	for _, name := range []string{"references", "reference"} {
		i := slices.IndexFunc(entries, func(e tree.Entry) bool { return e.Kind == tree.Dir && strings.EqualFold(e.Name, name) })
		if i >= 0 {
			return entries[i].Name
		}
	}
	// A link of that name leads to a folder that other skills may share.
	if b.skill.Project.FS.Kind(b.skill.Dir, "references") != tree.Missing {
		return "reference"
	}
	return "references"
}

// namer hands out the names of new files.
type namer struct {
	// taken is in small letters. It also holds the names in dead links, which must not come to lead to the wrong document.
	taken map[string]bool
	// numbered is how often a stem has been given a number.
	numbered map[string]int
}

func (b *Body) newNamer(folder string) *namer {
	n := &namer{map[string]bool{}, map[string]int{}}
	entries, _ := b.skill.Project.FS.List(tree.Join(b.skill.Dir, folder))
	for _, e := range entries {
		n.taken[strings.ToLower(e.Name)] = true
	}
	for _, d := range b.skill.Documents() {
		for _, ref := range d.References() {
			n.taken[strings.ToLower(path.Base(ref.Path))] = true
		}
	}
	return n
}

// take returns a name with the stem, or failing that with the other stems, or with a number.
func (n *namer) take(stem string, others ...string) string {
	name := stem + ".md"
	for n.taken[name] {
		if len(others) > 0 {
			name, others = others[0]+".md", others[1:]
			continue
		}
		n.numbered[stem]++
		name = stem + "-" + strconv.Itoa(n.numbered[stem]+1) + ".md"
	}
	n.taken[name] = true
	return name
}
