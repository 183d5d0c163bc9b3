package config

import (
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/skilllint/skilllint/lint/tree"
)

// patternIndex finds the few of thousands of patterns that a path may match: a pattern with
// a plain name in it matches only paths that have that name. Patterns are known by a number.
type patternIndex struct {
	byName  map[string][]int
	anyPath []int
}

func (x *patternIndex) add(pattern string, number int) {
	for _, name := range slices.Backward(strings.Split(strings.TrimPrefix(pattern, "!"), "/")) {
		if name == "" || strings.ContainsAny(name, "*?[\\ \n") {
			continue
		}
		if x.byName == nil {
			x.byName = map[string][]int{}
		}
		x.byName[name] = append(x.byName[name], number)
		return
	}
	x.anyPath = append(x.anyPath, number)
}

// candidates returns the numbers of the patterns that a slash-separated path may match, in order.
func (x *patternIndex) candidates(path string) []int {
	numbers := slices.Clone(x.anyPath)
	for name := range strings.SplitSeq(path, "/") {
		numbers = append(numbers, x.byName[name]...)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// patterns is a list in the notation of .gitignore.
type patterns struct {
	lines    []string
	index    patternIndex
	matchers tree.Memo[*gitignore.Matcher]
}

// add returns what is wrong with a pattern, or "".
func (p *patterns) add(pattern string) (problem string) {
	if len(pattern) > 2 && strings.HasPrefix(pattern, "./") {
		pattern = pattern[1:] // in this notation, a leading slash says "from here"
	}
	if mistakes := compile(pattern).Errors(); len(mistakes) > 0 {
		return mistakes[0].Message
	}
	for line := range strings.SplitSeq(pattern, "\n") {
		p.index.add(line, len(p.lines))
		p.lines = append(p.lines, line)
	}
	return ""
}

func compile(lines string) *gitignore.Matcher {
	matcher := gitignore.New("")
	matcher.AddPatterns([]byte(lines), "")
	return matcher
}

func (p *patterns) match(path string, isDir bool) bool {
	var lines strings.Builder
	for _, i := range p.index.candidates(path) {
		lines.WriteString(p.lines[i] + "\n")
	}
	if lines.Len() == 0 {
		return false
	}
	return p.matchers.Get(lines.String(), func() *gitignore.Matcher { return compile(lines.String()) }).MatchPath(path, isDir)
}
