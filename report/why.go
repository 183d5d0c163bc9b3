package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/secret"
)

// Why says what becomes of one skill in each client.
type Why struct {
	Name    string
	Answers []Answer
	// Suggestion is a clause that offers another name, for when no client has come across this one.
	Suggestion string
	// NotAsked holds the clients that were left out because they are not set up.
	NotAsked client.Set
}

// Answer is what one client has under the name.
type Answer struct {
	*lint.Roster
	Sightings []*lint.Sighting
}

// IsListed reports whether some client tells its model of the skill.
func (y *Why) IsListed() bool {
	return slices.ContainsFunc(y.Answers, Answer.isListed)
}

func (a Answer) isListed() bool { return slices.ContainsFunc(a.Sightings, (*lint.Sighting).InCatalog) }

// lookedIn returns the client's roots that are no plugin's.
func (a Answer) lookedIn(write func(path string) string) []string {
	dirs := []string{}
	for _, root := range a.Roots {
		if root.Plugin == nil {
			dirs = append(dirs, write(root.Dir))
		}
	}
	return dirs
}

// Text writes a line for each client: what becomes of the skill, where it is, why, and what to do.
func (y *Why) Text(w io.Writer, t Terminal) error {
	var names []string
	for _, a := range y.Answers {
		names = append(names, a.Client.Name)
	}
	indent := strings.Repeat(" ", widest(names, 0, t.width(80))+2)
	return buffered(w, func(w *bufio.Writer) {
		// A pipe gets each answer on one line, for grep.
		lines := func(text string) string { return wrap(Plain(secret.Mask(text)), indent, t.width(unbounded)) }
		for _, a := range y.Answers {
			label := t.paint(padRight(a.Client.Name, len(indent)), color.Bold)
			for _, said := range a.statements(y.Name) {
				text := strings.TrimPrefix(lines(said.text), indent+string(said.standing))
				fmt.Fprint(w, label, t.paint(string(said.standing), standingColor(said.standing)), text)
				label = indent
			}
		}
		y.writeFooter(w, t)
	})
}

type statement struct {
	standing lint.Standing
	// text starts with the standing.
	text string
}

func (a Answer) statements(asked string) (all []statement) {
	const mostSightings = 5
	if len(a.Sightings) == 0 {
		places := a.lookedIn(a.Machine.Short)
		if n := len(a.Setup.Plugins); n > 0 {
			places = append(places, phrase.Plural(n, "plugin"))
		}
		return []statement{{notFound, string(notFound) + " in " + phrase.List(places, "or")}}
	}
	for _, s := range a.Sightings[:min(len(a.Sightings), mostSightings)] {
		text := string(s.Standing) + ": " + a.Machine.Short(s.Seen)
		if s.Miss == nil && s.Loaded && s.Name != asked {
			text += ", as " + phrase.Quote(s.Name)
		}
		if s.Why != "" {
			text += " (" + s.Why + ")"
		}
		if s.Remedy != "" {
			text += "; " + s.Remedy
		}
		all = append(all, statement{s.Standing, text})
	}
	if more := len(a.Sightings) - mostSightings; more > 0 {
		all[len(all)-1].text += "; and " + phrase.Thousands(more) + " more of that name"
	}
	return all
}

// notFound is said of a name that nothing has.
const notFound lint.Standing = "not found"

func standingColor(standing lint.Standing) color.Attribute {
	mayBeMeant := []lint.Standing{lint.Hidden, lint.OverBudget, lint.Standing(discover.Elsewhere), notFound}
	switch {
	case standing == lint.Listed:
		return color.FgGreen
	case slices.Contains(mayBeMeant, standing):
		return color.FgYellow
	}
	return color.FgRed
}

func (y *Why) writeFooter(w *bufio.Writer, t Terminal) {
	var sentences []string
	if !slices.ContainsFunc(y.Answers, func(a Answer) bool { return len(a.Sightings) > 0 }) {
		sentences = append(sentences, "No skill here is called "+phrase.Quote(y.Name)+y.Suggestion)
	}
	if len(y.NotAsked) > 0 {
		sentences = append(sentences, "Not set up here, and asked only with --client: "+y.NotAsked.String())
	}
	for _, sentence := range sentences {
		fmt.Fprint(w, "\n", wrap(Plain(sentence), "", t.width(unbounded)))
	}
}

type jsonAnswer struct {
	ID        string         `json:"id"`
	InCatalog bool           `json:"in_catalog"`
	LookedIn  []string       `json:"looked_in"`
	Skills    []jsonSighting `json:"skills"`
}

type jsonSighting struct {
	Path     string          `json:"path"`
	Scope    discover.Origin `json:"scope"`
	Name     string          `json:"name,omitempty"`
	Standing lint.Standing   `json:"standing"`
	Reason   string          `json:"reason,omitempty"`
	Remedy   string          `json:"remedy,omitempty"`
}

func (a Answer) toJSON() any {
	whole := func(path string) string { return path }
	out := jsonAnswer{ID: a.Client.ID, InCatalog: a.isListed(), LookedIn: a.lookedIn(whole), Skills: []jsonSighting{}}
	for _, s := range a.Sightings {
		out.Skills = append(out.Skills, jsonSighting{
			Path: s.Seen, Scope: s.Root.Origin, Name: secret.Mask(s.Name),
			Standing: s.Standing, Reason: secret.Mask(s.Why), Remedy: s.Remedy,
		})
	}
	return out
}

// JSON writes the answers for programs, with absolute paths.
func (y *Why) JSON(w io.Writer) error {
	return buffered(w, document(arrayMember("clients", y.Answers, Answer.toJSON)))
}
