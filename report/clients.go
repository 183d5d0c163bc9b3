package report

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/secret"
)

// statusLooks gives each status its cell in the matrix, from the worst.
var statusLooks = []struct {
	status client.Status
	cell   string
	color  color.Attribute
}{
	{client.Skipped, "SKIP", color.FgRed}, {client.Altered, "ALTER", color.FgRed}, {client.Repaired, "repair", color.FgYellow},
	{client.Hidden, "hide", color.FgCyan}, {client.Loads, "ok", color.FgGreen},
}

func statusRank(v client.Verdict) int {
	for i, look := range statusLooks {
		if look.status == v.Status() {
			return i
		}
	}
	return len(statusLooks)
}

func worstStatus(s *lint.Summary) int {
	worst := len(statusLooks)
	for _, c := range client.All {
		worst = min(worst, statusRank(s.Verdicts.Of(c)))
	}
	return worst
}

// rowNames names each skill by its folder, or by its path where folders repeat.
func rowNames[T any](rows []T, pathOf func(T) (relative, folder string)) []string {
	uses := map[string]int{}
	for _, row := range rows {
		_, folder := pathOf(row)
		uses[folder]++
	}
	names := make([]string, len(rows))
	for i, row := range rows {
		relative, folder := pathOf(row)
		if names[i] = folder; uses[folder] > 1 {
			names[i] = path.Dir(relative)
		}
	}
	return names
}

func widest(names []string, least, most int) int {
	for _, name := range names {
		least = max(least, columns(Plain(name)))
	}
	return min(least, most)
}

// nameCell fits a name to a column. A path loses its middle, since both its ends tell it apart.
func nameCell(name string, width int) string {
	if name = lineStart(name); columns(name) > width {
		start := head(name, width/2)
		name = start + clipStart(name[len(start):], width-columns(start))
	}
	return padRight(name, width)
}

// Clients writes what each client makes of each skill: a matrix, or for one skill the details.
func Clients(w io.Writer, t Terminal, skills []*lint.Summary) error {
	return buffered(w, func(w *bufio.Writer) {
		if len(skills) == 1 {
			writeClientDetails(w, t, skills[0])
		} else {
			writeClientMatrix(w, t, skills)
		}
	})
}

// ClientsJSON writes the skills as the JSON report has them.
func ClientsJSON(w io.Writer, skills []*lint.Summary) error {
	return buffered(w, func(w *bufio.Writer) {
		fmt.Fprintf(w, "{\"version\": %d,\n \"clients\": ", jsonVersion)
		writeArray(w, client.All, func(c *client.Client) any { return map[string]string{"id": c.ID, "name": c.Name, "version": c.Version} })
		fmt.Fprint(w, ",\n \"skills\": ")
		writeArray(w, skills, toJSONSkill)
		fmt.Fprint(w, "}\n")
	})
}

// narrowMatrix is the width below which the columns are cut, to leave room for the names.
const narrowMatrix = 64

func writeClientMatrix(w *bufio.Writer, t Terminal, skills []*lint.Summary) {
	skills = slices.SortedStableFunc(slices.Values(skills), func(a, b *lint.Summary) int { return worstStatus(a) - worstStatus(b) })
	names := rowNames(skills, func(s *lint.Summary) (string, string) { return s.RelativePath, s.Folder() })
	var headings []string
	for _, c := range client.All {
		heading, _, _ := strings.Cut(c.Name, " ")
		if heading = padRight(heading, len("repair")); t.width(80) < narrowMatrix {
			heading = heading[:len("ALTER")]
		}
		headings = append(headings, heading)
	}
	header := strings.Join(headings, " ")
	width := widest(names, len("Skill"), max(6, t.width(80)-len(header)-1))
	fmt.Fprintln(w, t.paint(strings.TrimRight(padRight("Skill", width)+" "+header, " "), color.Bold))
	troubled := 0
	for i, s := range skills {
		row := []string{nameCell(names[i], width)}
		for j, c := range client.All {
			look := statusLooks[statusRank(s.Verdicts.Of(c))]
			row = append(row, t.paint(head(look.cell, len(headings[j])), look.color)+padRight("", len(headings[j])-len(look.cell)))
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, " "), " "))
		if statusLooks[worstStatus(s)].status != client.Loads {
			troubled++
		}
	}
	for _, s := range skills[:troubled] {
		fmt.Fprintf(w, "\n%s\n", t.paint(lineStart(s.RelativePath), color.Bold))
		for _, group := range groupClients(s, outcome) {
			if v := s.Verdicts.Of(group[0]); v.Status() != client.Loads {
				fmt.Fprint(w, wrap(group.String()+": "+Plain(outcome(v)), "  ", t.width(80)))
			}
		}
	}
	fmt.Fprintf(w, "\n%s of %s load as written in every client.\n", phrase.Thousands(len(skills)-troubled), phrase.Plural(len(skills), "skill"))
}

func outcome(v client.Verdict) string {
	if v.Reason == "" {
		return string(v.Status())
	}
	return string(v.Status()) + ", as " + v.Reason
}

// groupClients gathers the clients whose verdicts read the same, the worst first.
func groupClients(s *lint.Summary, describe func(client.Verdict) string) (groups []client.Set) {
	for _, c := range client.All {
		i := slices.IndexFunc(groups, func(group client.Set) bool { return describe(s.Verdicts.Of(group[0])) == describe(s.Verdicts.Of(c)) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	slices.SortStableFunc(groups, func(a, b client.Set) int { return statusRank(s.Verdicts.Of(a[0])) - statusRank(s.Verdicts.Of(b[0])) })
	return groups
}

func writeClientDetails(w *bufio.Writer, t Terminal, s *lint.Summary) {
	width := t.width(80)
	fmt.Fprintln(w, t.paint(lineStart(s.RelativePath), color.Bold))
	for _, group := range groupClients(s, func(v client.Verdict) string { return outcome(v) + v.Name + chars.Fold(v.Description) }) {
		v := s.Verdicts.Of(group[0])
		fmt.Fprintf(w, "\n%s\n", t.paint(strings.TrimSpace(wrap(group.String()+": "+Plain(outcome(v)), "", width)), statusLooks[statusRank(v)].color))
		if v.Loaded {
			fmt.Fprint(w, wrap("name: "+Plain(secret.Mask(v.Name)), "  ", width), wrap("description: "+Plain(secret.Mask(chars.Fold(v.Description))), "  ", width))
		}
	}
	for _, c := range s.Targets {
		if c.CatalogCaveat != "" && s.Verdicts.Of(c).Loaded {
			fmt.Fprint(w, "\n", wrap(c.CatalogCaveat, "", width))
		}
	}
}
