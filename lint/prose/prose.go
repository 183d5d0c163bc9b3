// Package prose decides what a path in a skill's text means, when no file is there.
//
// Most such paths are no mistake: they are examples, outputs or the user's own files.
// The answer comes from the words around the path, which cues.go lists, and from the shape of the text.
package prose

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
)

// Meaning is what the text takes a path for.
type Meaning uint8

// The meanings.
const (
	// Unclear means that the text says nothing either way.
	Unclear Meaning = iota
	// Own is a file that the text says comes with the skill.
	Own
	// Placeholder stands for any file.
	Placeholder
	// Example only shows what a path may look like.
	Example
	// Output is a file that the agent is to make.
	Output
	// Absent is a file that the text says is not there, or may not be.
	Absent
	// Foreign is a file of another skill or project.
	Foreign
)

// MayBeOwn reports whether the path may mean a file that the skill should have.
func (m Meaning) MayBeOwn() bool { return m == Unclear || m == Own }

// Reader reads the paths of one skill.
type Reader struct {
	skill *skill.Skill
	// longer holds, for a document and a folder's name, the paths from that folder that are also given from further up.
	longer map[longerKey]map[string]bool
	// inParent holds, for each word that was asked about, whether something beside the skill has that name.
	inParent map[string]bool
	// outputs holds, for a document, the dead links of which it says somewhere that they are written.
	outputs map[*skill.Document]map[string]bool
	// TeachesAuthoring is the function of that name, worked out once.
	TeachesAuthoring func() bool
}

// NewReader returns a reader for the documents of a skill.
func NewReader(s *skill.Skill) *Reader {
	return &Reader{
		skill: s, longer: map[longerKey]map[string]bool{}, inParent: map[string]bool{}, outputs: map[*skill.Document]map[string]bool{},
		TeachesAuthoring: sync.OnceValue(func() bool { return TeachesAuthoring(s) }),
	}
}

// Meaning says what a reference stands for.
func (r *Reader) Meaning(ref skill.Reference) Meaning {
	if IsPlaceholder(ref) {
		return Placeholder
	}
	c := Around(ref.Document, ref.Span)
	switch {
	case c.IsExample():
		return Example
	case ref.LooksLikeLink:
		return r.linkMeaning(ref, c)
	case c.IsAmongExamples() && !c.isUsage():
		return Example
	case c.isOutput(ref):
		return Output
	case c.isAbsent():
		return Absent
	case ref.Anchor == skill.Relative && r.isForeign(ref, c):
		return Foreign
	case ref.Anchor != skill.Relative, c.saysOwn():
		return Own
	}
	return Unclear
}

// isUsage tells an example of how to run the skill's script from an example of a path.
func (c *Context) isUsage() bool {
	return c.Block != nil && c.MayBeCommand() && !c.IsInExampleSection()
}

func (c *Context) isOutput(ref skill.Reference) bool {
	near := lastWords(c.before, 5)
	// What is made often goes to assets/, and the verb may stand anywhere in its line.
	if ref.ConventionalFolder() == "assets" {
		near = c.before + " " + c.after
	}
	isRedirected := c.Block != nil && strings.HasSuffix(strings.TrimRight(c.before, ` "'`), " >")
	// "Create these files:" speaks of each item below it.
	leadIn, leadsList := strings.CutSuffix(c.leadIn(), ":")
	if leadsList && c.Block == nil && !pointers.in(leadIn+" "+c.before) {
		near += " " + leadIn
	}
	return isRedirected || hasVerb(near, outputVerbs) || outputWords.in(near)
}

func (c *Context) isAbsent() bool {
	if c.Block != nil {
		return false
	}
	sentence := c.before + " " + c.after
	isConditional := cues{"if"}.in(sentence) && conditions.in(sentence)
	isDenied := denials.in(lastWords(c.before, 4)) || absences.in(firstWords(c.after, 5))
	return isConditional || isDenied || strings.Contains(sentence, "存在")
}

func (c *Context) saysOwn() bool {
	if ownWords.in(c.before) {
		return true
	}
	heading := strings.TrimLeft(c.heading(), "0123456789. ")
	if first, rest, _ := strings.Cut(heading, " "); slices.Contains(scriptsTitles, first) {
		heading = rest
	}
	return c.Block == nil && (ownTitles.in(heading) || cues{"scripts"}.starts(heading))
}

// numberLetter is a capital that stands for a number, as in passageN or step-X.
var numberLetter = search.Pattern(`[a-z_-][NX](?:$|[_-])|YYYY|NNN|XXX`)

// IsPlaceholder reports whether a path stands for any file, rather than for one.
func IsPlaceholder(ref skill.Reference) bool {
	isPattern := strings.ContainsAny(ref.Path, "<>{}[]*$%|…") || search.ContainsAny(ref.Path, "...", "path/to/", "YYYY")
	if isPattern || strings.HasPrefix(ref.Path, "~") {
		return true
	}
	after := ref.Document.Text[ref.End:]
	goesOnAsPattern := !ref.LooksLikeLink && search.HasAnyPrefix(after, "<", "[")
	stem := strings.TrimSuffix(path.Base(ref.Path), path.Ext(ref.Path))
	hasNumberLetter := strings.ContainsAny(stem, "NXY") && numberLetter().MatchString(stem)
	if goesOnAsPattern || strings.HasPrefix(after, "*.") || hasNumberLetter || isStandIn(stem, anyNames, anyStarts) {
		return true
	}
	// assets/screenshot.png is a common name for a real file, and a link outside code is rarely just for show.
	isMeant := ref.LooksLikeLink && ref.ConventionalFolder() != ""
	return !isMeant && isStandIn(stem, vagueNames, vagueStarts)
}

func isStandIn(stem string, names, starts []string) bool {
	words := strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return r == '-' || r == '_' })
	if len(words) > 1 && slices.Contains(starts, words[0]) {
		return true
	}
	name := strings.Join(words, "")
	if name != "" && chars.IsDigit(name[len(name)-1]) {
		name = name[:len(name)-1]
	}
	return slices.Contains(names, name)
}

// TeachesAuthoring reports whether a skill is about writing skills or plugins, so that many of its paths are examples.
func TeachesAuthoring(s *skill.Skill) bool {
	mentions, hasFrontmatter := strings.Count(s.File.Text, "SKILL.md"), strings.Contains(s.File.Text, "frontmatter")
	if search.ContainsAny(s.Folder(), "skill", "plugin") {
		return mentions > 1 || hasFrontmatter || strings.Contains(s.File.Text, "plugin.json")
	}
	return mentions > 3 && hasFrontmatter
}
