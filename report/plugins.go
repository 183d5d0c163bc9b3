package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/tree"
)

// Installs is what each client's installer makes of some plugins and marketplaces.
type Installs struct {
	// WorkDir is the folder that paths are shown from.
	WorkDir string
	// All has those of one folder next to each other.
	All []*plugin.Install
}

// mostListed is how many names, or problems, stand for the rest.
const mostListed = 5

// Plugins writes what each client installs from each folder. With no plugins it writes nothing.
func Plugins(w io.Writer, t Terminal, installs Installs) error {
	return buffered(w, func(w *bufio.Writer) {
		for rest := installs.All; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Dir == rest[0].Dir {
				n++
			}
			installs.writeFolder(w, t, rest[:n])
			rest = rest[n:]
		}
	})
}

func (in Installs) writeFolder(w *bufio.Writer, t Terminal, installs []*plugin.Install) {
	outcomes, anywhere := make([]plugin.Outcome, len(installs)), map[string]bool{}
	for i, install := range installs {
		outcomes[i] = install.Outcome()
		for _, dir := range outcomes[i].Skills {
			anywhere[filepath.Base(dir)] = true
		}
	}
	fmt.Fprintf(w, "\n%s\n", t.paint("Installed from "+Plain(tree.Relative(in.WorkDir, installs[0].Dir)), color.Bold))
	for i, install := range installs {
		fmt.Fprint(w, t.block(headline(install, outcomes[i]), "  "))
		for _, detail := range in.details(install, outcomes[i], maps.Clone(anywhere)) {
			fmt.Fprint(w, t.block(Plain(secret.Mask(detail)), "    "))
		}
	}
}

func headline(install *plugin.Install, o plugin.Outcome) string {
	name := install.Installer.Name
	switch {
	case !install.Installer.IsMeasured:
		name += " (by its documentation)"
	case !install.IsMeant:
		name += " (through another client's manifest)"
	}
	loaded := len(o.Plugins) - len(unloaded(o))
	switch skills := phrase.Plural(len(o.Skills), "skill"); {
	case o.IsRefused:
		return name + ": refuses the marketplace"
	case loaded == 0:
		return name + ": nothing"
	case install.Marketplace == nil:
		return name + ": the folder as a plugin, with " + skills
	case loaded < len(o.Plugins):
		return fmt.Sprintf("%s: %s of %s, with %s%s",
			name, phrase.Thousands(loaded), phrase.Plural(len(o.Plugins), "plugin"), skills, fetched(o))
	default:
		return fmt.Sprintf("%s: %s, with %s%s", name, phrase.Plural(loaded, "plugin"), skills, fetched(o))
	}
}

// fetched is a clause on the plugins whose skills are not counted.
func fetched(o plugin.Outcome) string {
	remote := slices.DeleteFunc(slices.Clone(o.Plugins), func(p plugin.Offer) bool { return p.Dir != "" || !p.Loads })
	if len(remote) == 0 {
		return ""
	}
	return ", besides any in the " + phrase.Plural(len(remote), "plugin") + " that it fetches"
}

func unloaded(o plugin.Outcome) (names []string) {
	for _, p := range o.Plugins {
		if !p.Loads {
			names = append(names, cmp.Or(p.Name, "one without a name"))
		}
	}
	return names
}

// details says what arrives, what does not, and why. missed holds the skills that some client installs.
func (in Installs) details(install *plugin.Install, o plugin.Outcome, missed map[string]bool) (lines []string) {
	add := func(label string, names []string) {
		if len(names) > 0 && !o.IsRefused {
			lines = append(lines, label+": "+firstNames(names))
		}
	}
	var skills []string
	for _, dir := range o.Skills {
		skills = append(skills, filepath.Base(dir))
		delete(missed, filepath.Base(dir))
	}
	add("skills", skills)
	add("missing skills", slices.Sorted(maps.Keys(missed)))
	add("missing plugins", unloaded(o))
	return append(lines, in.problemLines(costly(install))...)
}

// problemLines says each problem once, at the first place that has it.
func (in Installs) problemLines(problems []plugin.Judged) (lines []string) {
	var firsts []plugin.Judged
	places := map[string]int{}
	for _, p := range problems {
		if places[p.Message]++; places[p.Message] == 1 {
			firsts = append(firsts, p)
		}
	}
	for _, p := range firsts[:min(len(firsts), mostListed)] {
		path, line := tree.Relative(in.WorkDir, p.File.Path), p.File.Position(p.Span.Start).Line
		lines = append(lines, fmt.Sprintf("%s:%d: %s%s", path, line, p.Message, phrase.AndMore(places[p.Message]-1, "like it")))
	}
	if len(firsts) > mostListed {
		lines = append(lines, "and "+phrase.Plural(len(firsts)-mostListed, "more problem"))
	}
	return lines
}

func firstNames(names []string) string {
	if len(names) <= mostListed {
		return strings.Join(names, ", ")
	}
	return phrase.List(phrase.AtMost(mostListed, names), "and")
}

// costly returns the problems that cost a skill or more, the gravest first.
func costly(install *plugin.Install) []plugin.Judged {
	problems := slices.DeleteFunc(slices.Clone(install.Problems), func(p plugin.Judged) bool { return p.Effect < plugin.LosesSkills })
	slices.SortStableFunc(problems, func(a, b plugin.Judged) int { return int(b.Effect) - int(a.Effect) })
	return problems
}

type jsonInstall struct {
	Client      string       `json:"client"`
	Path        string       `json:"path"`
	Marketplace string       `json:"marketplace,omitempty"`
	Meant       bool         `json:"meant"`
	Refused     bool         `json:"refused"`
	Plugins     []jsonPlugin `json:"plugins"`
	Skills      []string     `json:"skills"`
}

type jsonPlugin struct {
	Name  string `json:"name"`
	Path  string `json:"path,omitempty"`
	Loads bool   `json:"loads"`
}

func (in Installs) toJSON(install *plugin.Install) any {
	o := install.Outcome()
	out := jsonInstall{
		Client: install.Installer.ID, Path: tree.Relative(in.WorkDir, install.Dir), Meant: install.IsMeant, Refused: o.IsRefused,
		Plugins: []jsonPlugin{}, Skills: []string{},
	}
	if install.Marketplace != nil {
		out.Marketplace = tree.Relative(in.WorkDir, install.Marketplace.Path)
	}
	for _, p := range o.Plugins {
		offer := jsonPlugin{Name: secret.Mask(p.Name), Loads: p.Loads}
		if p.Dir != "" {
			offer.Path = tree.Relative(in.WorkDir, p.Dir)
		}
		out.Plugins = append(out.Plugins, offer)
	}
	for _, dir := range o.Skills {
		out.Skills = append(out.Skills, tree.Relative(in.WorkDir, dir))
	}
	return out
}
