package config

import (
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/skilllint/skilllint/lint/tree"
)

// patternIndex finds the few of thousands of patterns that a path may match: a pattern matches only paths that have
// its plain names, and the plain starts and ends of its other names. Patterns are known by a number.
type patternIndex struct {
	byPart  map[namePart][]int
	anyPath []int
}

// namePart is a name, its start or its end.
type namePart struct {
	text           string
	isStart, isEnd bool
}

func partsOf(pattern string) (parts []namePart) {
	// A class or an escape can hold any character, so only what comes before is certain.
	if special := strings.IndexAny(pattern, `[\`); special >= 0 {
		pattern = pattern[:special] + "*"
	}
	for name := range strings.SplitSeq(strings.TrimRight(strings.TrimPrefix(pattern, "!"), " \r"), "/") {
		if first := strings.IndexAny(name, "*?"); first >= 0 {
			end := name[strings.LastIndexAny(name, "*?")+1:]
			parts = append(parts, namePart{text: name[:first], isStart: true}, namePart{text: end, isEnd: true})
		} else {
			parts = append(parts, namePart{text: name})
		}
	}
	return slices.DeleteFunc(parts, func(part namePart) bool { return part.text == "" })
}

// add files a pattern under the part that the fewest others have, since thousands may share "skills" or "SKILL.md".
func (x *patternIndex) add(pattern string, number int) {
	parts := partsOf(pattern)
	if len(parts) == 0 || strings.Contains(pattern, "\n") {
		x.anyPath = append(x.anyPath, number)
		return
	}
	if x.byPart == nil {
		x.byPart = map[namePart][]int{}
	}
	rarest := slices.MinFunc(parts, func(a, b namePart) int { return len(x.byPart[a]) - len(x.byPart[b]) })
	x.byPart[rarest] = append(x.byPart[rarest], number)
}

// candidates returns the numbers of the patterns that a slash-separated path may match, in order.
func (x *patternIndex) candidates(path string) []int {
	numbers := slices.Clone(x.anyPath)
	if x.byPart == nil {
		return slices.Compact(numbers)
	}
	for name := range strings.SplitSeq(path, "/") {
		numbers = append(numbers, x.byPart[namePart{text: name}]...)
		for i := range len(name) {
			numbers = append(numbers, x.byPart[namePart{text: name[:i+1], isStart: true}]...)
			numbers = append(numbers, x.byPart[namePart{text: name[i:], isEnd: true}]...)
		}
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
