package plugin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

// Kind is a family of problems.
type Kind uint8

// The kinds.
const (
	// Unreadable is a manifest that is not JSON, or not built as one.
	Unreadable Kind = iota
	BadField
	BadPath
	MissingPath
	Misplaced
	SkillLost
	BadHook
	BadServer
)

// Effect is what a client does about a problem.
type Effect uint8

// The effects, from the least.
const (
	// Tolerates is for what changes nothing for the user.
	Tolerates Effect = iota
	Ignores
	LosesPart
	LosesSkills
	// notOffered is for a plugin that can only be installed by itself.
	notOffered
	// unknown is for a file that we could not read, though a client may.
	unknown
	LoadsNothing
	RefusesPlugin
	RefusesMarketplace
)

var effectPhrases = []struct{ verb, rest string }{
	Tolerates:          {"install", "the plugin all the same"},
	Ignores:            {"ignore", "it"},
	LosesPart:          {"install", "the plugin, but this part does not work"},
	LosesSkills:        {"install", "the plugin, but not these skills"},
	notOffered:         {"do", "not offer it there"},
	unknown:            {"read", "it, but it is not checked"},
	LoadsNothing:       {"load", "nothing from the plugin"},
	RefusesPlugin:      {"do", "not install the plugin"},
	RefusesMarketplace: {"refuse", "the whole marketplace"},
}

// Consequence says what the installers do about their problems with one mistake, the gravest first.
func Consequence(problems []*Problem) string {
	var parts []string
	for effect := range slices.Backward(effectPhrases) {
		var clients client.Set
		for _, in := range Installers {
			if slices.ContainsFunc(problems, func(p *Problem) bool { return p.Installer == in && p.Effect == Effect(effect) }) {
				clients = append(clients, in.Client)
			}
		}
		if len(clients) > 0 {
			parts = append(parts, clients.Do(effectPhrases[effect].verb)+" "+effectPhrases[effect].rest)
		}
	}
	return strings.Join(parts, "; ")
}

// Doubt is how likely it is that the author knows of a problem, and wants it so.
type Doubt uint8

// The degrees of doubt.
const (
	Certain Doubt = iota
	MaybeMeant
	LikelyMeant
)

// Problem is one cause for which an installer does not deliver what a manifest promises.
type Problem struct {
	Kind      Kind
	Installer *Installer
	Effect    Effect
	Doubt     Doubt
	File      *source.File
	Span      source.Span
	Message   string
	Fix       *Fix
}

// Fix is edits to a problem's file, or a new name for it.
type Fix struct {
	Title string
	// Safe is set when there is one reading, and nothing that worked can stop working.
	Safe   bool
	Edits  []source.Edit
	Rename string
}

func (p *Problem) withFix(title string, safe bool, edits ...source.Edit) *Problem {
	p.Fix = &Fix{Title: title, Safe: safe, Edits: edits}
	return p
}

// rewrite offers to put JSON text in place of a value.
func (p *Problem) rewrite(v *value, text string, safe bool) *Problem {
	return p.withFix("write "+text, safe, source.Replace(v.Span, text))
}

// checker reports the problems that one installer has with one file.
type checker struct {
	*Folder
	installer *Installer
	doc       *jsonfile.Document
	// effect is that of the problems that it reports.
	effect Effect
	into   *[]*Problem
}

// leadingTo returns a checker whose problems have another effect.
func (c *checker) leadingTo(effect Effect) *checker {
	other := *c
	other.effect = effect
	return &other
}

// in returns a checker of another file.
func (c *checker) in(doc *jsonfile.Document) *checker {
	other := *c
	other.doc = doc
	return &other
}

func (c *checker) report(kind Kind, at source.Span, format string, args ...any) *Problem {
	p := &Problem{Kind: kind, Installer: c.installer, Effect: c.effect, File: c.doc.File, Span: at, Message: fmt.Sprintf(format, args...)}
	*c.into = append(*c.into, p)
	return p
}

// maxProblems is how many one installer may have with a marketplace's entries, or with one set of hooks.
const maxProblems = 2000

// reportRest says that checking stops here, which is an error because the rest could hide one.
func (c *checker) reportRest(at source.Span) {
	c.leadingTo(unknown).report(Unreadable, at, "this file has over %s problems, and is not checked from here on", phrase.Thousands(maxProblems))
}

// worst returns the gravest effect of some problems.
func worst(problems []*Problem) (effect Effect) {
	for _, p := range problems {
		effect = max(effect, p.Effect)
	}
	return effect
}

// opening is where to point at a whole object: at its brace.
func opening(v *value) source.Span { return source.Range(v.Span.Start, 1) }
