package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/secret"
)

// statuses holds each status from the worst, and statusColors its colour.
var (
	statuses     = []client.Status{client.Skipped, client.Altered, client.Repaired, client.Hidden, client.Loads}
	statusColors = map[client.Status]color.Attribute{
		client.Skipped: color.FgRed, client.Altered: color.FgRed, client.Repaired: color.FgYellow,
		client.Hidden: color.FgCyan, client.Loads: color.FgGreen,
	}
)

// Clients writes what each client makes of each skill: the problems, or for one skill the details.
func Clients(w io.Writer, t Terminal, skills []*lint.Summary) error {
	return buffered(w, func(w *bufio.Writer) {
		if len(skills) == 1 {
			writeClientDetails(w, t, skills[0])
		} else {
			writeClientOverview(w, t, skills)
		}
	})
}

// ClientsJSON writes the skills as the JSON report has them.
func ClientsJSON(w io.Writer, skills []*lint.Summary, installs Installs) error {
	toJSONClient := func(c *client.Client) any { return map[string]string{"id": c.ID, "name": c.Name, "version": c.Version} }
	return buffered(w, document(
		arrayMember("clients", client.All, toJSONClient),
		arrayMember("skills", skills, toJSONSkill),
		arrayMember("installs", installs.All, installs.toJSON),
	))
}

// agreement is the verdict that some clients share.
type agreement struct {
	client.Verdict
	clients client.Set
	// ofTargets is set when the clients are targets of the skill. Targets and other clients are never mixed.
	ofTargets bool
	text      string
}

func (a agreement) rank() int { return slices.Index(statuses, a.Status()) }

// isProblem is false of a skill that its author hides or turns off on purpose.
func (a agreement) isProblem() bool {
	if a.Cause == client.CauseOptOut {
		return false
	}
	return a.Harm() > 0 || a.Repaired
}

// agreements gathers the clients whose verdicts have the same outcome and key: the targets first, and then the worst.
func agreements(s *lint.Summary, key func(client.Verdict) string) (all []agreement) {
	others := client.All.Without(s.Targets)
	wording := func(c *client.Client) string {
		v := s.Verdicts.Of(c)
		return v.Outcome("") + key(v)
	}
	add := func(clients client.Set, noun string, ofTargets bool) {
		start := len(all)
		for _, group := range clients.GroupBy(wording) {
			v := s.Verdicts.Of(group[0])
			all = append(all, agreement{v, group, ofTargets, Plain(v.Outcome(group.Among(clients, noun)))})
		}
		slices.SortStableFunc(all[start:], func(a, b agreement) int { return a.rank() - b.rank() })
	}
	add(client.All.Without(others), "target", true)
	add(others, "other client", false)
	return all
}

// heap is the skills of which the same is to be said.
type heap struct {
	said   []agreement
	skills []string
}

// heaps keeps them in the order in which they first come.
type heaps struct {
	list   []*heap
	byText map[string]*heap
}

func (h *heaps) add(skill string, said ...agreement) {
	var texts []string
	for _, a := range said {
		texts = append(texts, a.text)
	}
	key := strings.Join(texts, "\n")
	if h.byText == nil {
		h.byText = map[string]*heap{}
	}
	if h.byText[key] == nil {
		h.byText[key] = &heap{said: said}
		h.list = append(h.list, h.byText[key])
	}
	h.byText[key].skills = append(h.byText[key].skills, skill)
}

func (h *heaps) worstFirst() []*heap {
	return slices.SortedStableFunc(slices.Values(h.list), func(a, b *heap) int { return a.said[0].rank() - b.said[0].rank() })
}

func isRemarkable(v client.Verdict) bool { return v.Status() != client.Loads || v.Reason != "" }

func writeClientOverview(w *bufio.Writer, t Terminal, skills []*lint.Summary) {
	var problems, onPurpose, elsewhere heaps
	troubled := 0
	for _, s := range skills {
		if !slices.ContainsFunc(s.Verdicts, isRemarkable) {
			continue
		}
		said := agreements(s, func(client.Verdict) string { return "" })
		inTargets := slices.DeleteFunc(slices.Clone(said), func(a agreement) bool { return !a.ofTargets || !a.isProblem() })
		if len(inTargets) > 0 {
			problems.add(s.RelativePath, inTargets...)
			troubled++
			continue
		}
		for _, a := range said {
			switch {
			case a.ofTargets && a.Reason != "":
				onPurpose.add(s.Folder(), a)
			case a.isProblem():
				elsewhere.add(s.Folder(), a)
			}
		}
	}
	for _, h := range problems.worstFirst() {
		for _, path := range h.skills {
			fmt.Fprintln(w, t.paint(lineStart(path), color.Bold))
		}
		for _, a := range h.said {
			writeAgreement(w, t, "  ", a)
		}
		fmt.Fprintln(w)
	}
	writeHeaps(w, t, "Not always shown to the model", onPurpose)
	writeHeaps(w, t, "In clients that are not targets", elsewhere)
	fmt.Fprint(w, t.block(clientsTotal(troubled, len(skills)), ""))
}

func clientsTotal(troubled, skills int) string {
	if troubled == 0 {
		return "No target has a problem with any of the " + phrase.Plural(skills, "skill") + "."
	}
	return fmt.Sprintf("A target has a problem with %s of %s. Name one to see what each client shows the model.",
		phrase.Thousands(troubled), phrase.Plural(skills, "skill"))
}

// writeAgreement indents the lines after the first, so that each verdict stands out.
func writeAgreement(w *bufio.Writer, t Terminal, indent string, a agreement) {
	text := strings.TrimSpace(t.block(a.text, indent+"  "))
	status := string(a.Status())
	fmt.Fprintln(w, indent+t.paint(status, statusColors[a.Status()])+strings.TrimPrefix(text, status))
}

// writeHeaps gives each verdict once, with the first few skills that have it.
func writeHeaps(w *bufio.Writer, t Terminal, heading string, all heaps) {
	if all.list == nil {
		return
	}
	fmt.Fprintln(w, t.paint(heading, color.Bold))
	for _, h := range all.worstFirst() {
		writeAgreement(w, t, "  ", h.said[0])
		names := slices.Compact(slices.Sorted(slices.Values(h.skills)))
		fmt.Fprint(w, t.block(phrase.Plural(len(h.skills), "skill")+": "+Plain(firstNames(names)), "    "))
	}
	fmt.Fprintln(w)
}

func writeClientDetails(w *bufio.Writer, t Terminal, s *lint.Summary) {
	fmt.Fprintln(w, t.paint(lineStart(s.RelativePath), color.Bold))
	all := agreements(s, func(v client.Verdict) string { return v.Name + chars.Fold(v.Description) })
	shown := ""
	for i, a := range all {
		if i > 0 && all[i-1].ofTargets && !a.ofTargets {
			fmt.Fprint(w, "\n", t.paint("In clients that are not targets", color.Bold), "\n")
		}
		fmt.Fprintln(w)
		writeAgreement(w, t, "", a)
		text := t.block("name: "+Plain(secret.Mask(a.Name)), "    ") +
			t.block("description: "+Plain(secret.Mask(chars.Fold(a.Description))), "    ")
		switch {
		case !a.Loaded:
		case text == shown:
			fmt.Fprintln(w, "    the same name and description")
		default:
			fmt.Fprint(w, text)
			shown = text
		}
	}
	gap := "\n"
	for _, c := range client.All {
		if c.CatalogCaveat != "" && s.Verdicts.Of(c).Loaded {
			fmt.Fprint(w, gap, t.block(c.CatalogCaveat, ""))
			gap = ""
		}
	}
}
