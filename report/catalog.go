package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/skill"
)

// CatalogEntry is one skill as the model is told of it.
type CatalogEntry struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Location is the absolute path of its SKILL.md.
	Location string `json:"location"`
	// Scope is "project", "user" or "plugin" for an installed skill.
	Scope string `json:"scope,omitempty"`
}

// xmlEscaper also spells out the two characters that XML forbids and a terminal takes no notice of.
var xmlEscaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;", "\uFFFE", "&lt;U+FFFE&gt;", "\uFFFF", "&lt;U+FFFF&gt;",
)

func xmlText(text string) string { return xmlEscaper.Replace(verbatim(text)) }

// Catalog writes the block that an agent's prompt gets. With no skills it writes nothing.
func Catalog(w io.Writer, entries []CatalogEntry) error {
	if len(entries) == 0 {
		return nil
	}
	return buffered(w, func(w *bufio.Writer) {
		fmt.Fprintln(w, "<available_skills>")
		for _, e := range entries {
			fmt.Fprintf(w, "  <skill>\n    <name>%s</name>\n", xmlText(e.Name))
			fmt.Fprintf(w, "    <description>%s</description>\n", xmlText(e.Description))
			fmt.Fprintf(w, "    <location>%s</location>\n  </skill>\n", xmlText(e.Location))
		}
		fmt.Fprintln(w, "</available_skills>")
	})
}

// CatalogJSON is Catalog as a JSON array.
func CatalogJSON(w io.Writer, entries []CatalogEntry) error {
	if len(entries) == 0 {
		return nil
	}
	return buffered(w, func(w *bufio.Writer) {
		writeArray(w, entries, func(e CatalogEntry) any {
			e.Name, e.Description = secret.Mask(e.Name), secret.Mask(e.Description)
			return e
		})
		fmt.Fprintln(w)
	})
}

// maxResourcesListed caps the list of files, as the guide for client authors advises.
const maxResourcesListed = 50

// Activation returns what an agent is given when it uses the skill.
func Activation(s *skill.Skill, name string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "<skill_content name=\"%s\">\n%s\n\n", xmlText(name), verbatim(s.Body()))
	fmt.Fprintf(&out, "Skill directory: %s\nRelative paths in this skill start from that directory.\n", Plain(s.Dir))
	if files := s.Bundle().Names; len(files) > 0 {
		out.WriteString("\n<skill_resources>\n")
		for _, file := range files[:min(len(files), maxResourcesListed)] {
			fmt.Fprintf(&out, "  <file>%s</file>\n", xmlEscaper.Replace(Plain(file)))
		}
		if more := len(files) - maxResourcesListed; more > 0 {
			fmt.Fprintf(&out, "  <!-- the list is cut short: %d more files -->\n", more)
		}
		out.WriteString("</skill_resources>\n")
	}
	return out.String() + "</skill_content>\n"
}
