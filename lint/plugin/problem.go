package plugin

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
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
		for _, in := range installers {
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

// worst returns the gravest effect of some problems.
func worst(problems []*Problem) (effect Effect) {
	for _, p := range problems {
		effect = max(effect, p.Effect)
	}
	return effect
}
