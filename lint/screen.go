package lint

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// screen spares a partial run the check of most skills. Only a check gives a skill's trace, but a rule
// looks outside the skill's folder only for a name that the skill's text or folder has, or through a link.
// So a skill with none of the changed names in it cannot be affected.
type screen struct {
	linter *Linter
	impact *impact
	// words holds a word of each changed name. With passesAll the search is not worth it, or would not be sure.
	words     []string
	passesAll bool
	// documentsOnly is set when no path has come or gone, so that only what a document points at can matter.
	documentsOnly bool
}

// maxScreenWords is where searching for each word starts to cost as much as checking.
const maxScreenWords = 40

func (l *Linter) newScreen(found *discover.Found, impact *impact) *screen {
	s := &screen{linter: l, impact: impact, documentsOnly: impact.OnlyEdits()}
	for path, moved := range impact.All() {
		// Of any other file that a skill names outside its folder, a rule asks only whether it is there.
		isRead := skill.IsMarkdown(path) || skill.IsScript(path) || filepath.Ext(path) == ""
		switch {
		case moved:
			s.addName(path)
		case isRead:
			s.addEdited(path)
		}
	}
	for dir := range impact.governed {
		s.addName(dir)
	}
	// A link gives a file another name, and only a walk of the whole project has seen every link.
	if slices.ContainsFunc(found.Skills, func(at discover.Location) bool { return !isWalkedWhole(found, at) }) {
		s.passesAll = true
	}
	for _, link := range slices.Concat(found.Links, found.OtherLinks) {
		target := l.files.Follow(link.Path()).Path
		if impact.Redirects(l.files, link.Path()) || impact.Within(target) || impact.governs(target) {
			s.addName(link.Path())
		}
	}
	return s
}

func isWalkedWhole(found *discover.Found, at discover.Location) bool {
	for dir := range tree.Upward(at.Project.Root, "") {
		if found.Named[dir] {
			return true
		}
	}
	return false
}

// addEdited narrows the search for a file in a skill: another skill's way to it goes through that skill's folder.
func (s *screen) addEdited(path string) {
	owner, isInSkill := s.linter.Finder.Enclosing(path)
	folder := filepath.Base(owner.Dir)
	if !isInSkill || strings.ContainsFunc(folder, endsWord) {
		s.addName(path)
		return
	}
	s.addWord(folder + "/")
	s.addWord(folder + `\`)
}

// addName takes the longest run of ASCII letters, digits and hyphens, which no way of escaping a path changes.
func (s *screen) addName(path string) {
	if discover.IsSkillFile(filepath.Base(path)) {
		path = filepath.Dir(path) // every skill has that word, and a way to another's has its folder too
	}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	word := ""
	for run := range strings.FieldsFuncSeq(stem, endsWord) {
		if len(run) > len(word) {
			word = run
		}
	}
	if word == "" {
		word = strings.TrimPrefix(filepath.Ext(path), ".")
	}
	s.addWord(word)
}

func (s *screen) addWord(word string) {
	if word == "" || !chars.IsASCII(word) || len(s.words) == maxScreenWords {
		s.passesAll = true
	} else if !slices.Contains(s.words, word) {
		s.words = append(s.words, word)
	}
}

func endsWord(r rune) bool {
	if r >= utf8.RuneSelf {
		return true
	}
	return r != '-' && !chars.IsLetter(byte(r)) && !chars.IsDigit(byte(r))
}

// passes reports whether a skill has to be checked to know if it is affected.
func (s *screen) passes(at discover.Location) bool {
	if s.impact.Len() == 0 {
		return false
	}
	if s.passesAll || s.impact.governs(at.Dir) || s.impact.Within(at.Dir) || at.Kind == tree.Link {
		return true
	}
	if len(s.words) == 0 {
		return false
	}
	// A way up to the skill that it is inside, or to the root, needs no name.
	place := s.linter.Finder.Place(at.Project, at.Dir)
	if place.Parent != "" || s.hasWord(at.Dir[len(at.Project.Root):]) {
		return true
	}
	trace := &tree.Trace{}
	sk := s.linter.load(at, trace)
	// It is likely to be wanted as a sibling next.
	s.linter.siblings.Get(at.Path(), func() *Summary { return s.linter.summarize(sk, trace) })
	// Only a check reads its comments, which a change to a sibling can leave with nothing to suppress.
	if s.impact.Within(place.Scope) && strings.Contains(sk.File.Text, directive) {
		return true
	}
	mentions := func(d *skill.Document) bool { return s.hasWord(d.Text) }
	return len(sk.Bundle().Links) > 0 || slices.ContainsFunc(s.texts(sk), mentions) || trace.Sees(s.impact.Changes)
}

func (s *screen) texts(sk *skill.Skill) []*skill.Document {
	if !s.documentsOnly {
		return sk.Texts()
	}
	documents := []*skill.Document{sk.Main}
	for _, name := range sk.Bundle().Names {
		if skill.IsMarkdown(name) && sk.Open(name) != nil {
			documents = append(documents, sk.Open(name))
		}
	}
	return documents
}

func (s *screen) hasWord(text string) bool {
	return slices.ContainsFunc(s.words, func(word string) bool { return search.ContainsFold(text, word) })
}
