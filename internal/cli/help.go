package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/report"
)

// The library's own help cannot be wrapped to the terminal, and sorts the flags out of their order.
func init() { cli.HelpPrinter = printHelp }

const about = `A PATH is a tree, a skill's folder, a zip, or any file in a skill, and defaults to ".". ` +
	`The exit code is 0 with no error, 1 with one, and 2 if the run itself failed.`

var examples = []helpEntry{
	{"skilllint", "lint every skill below this folder"},
	{"skilllint --fix", "repair what is safe to repair"},
	{"skilllint skills/pdf --notes", "one skill, with advice"},
	{"skilllint COMMAND --help", "the flags of a command"},
}

// Help is wrapped even in a pipe, which mostly leads to a pager, and long lines are hard to read on any terminal.
const (
	helpColumns = 80
	widestHelp  = 100
)

// helpEntry is one row of a list in the help.
type helpEntry struct{ name, text string }

// help is one page of it.
type help struct {
	strings.Builder
	report.Terminal
}

func printHelp(w io.Writer, _ string, data any) {
	h := &help{Terminal: report.Terminal{Columns: min(cmp.Or(terminalOf(w).Columns, helpColumns), widestHelp)}}
	switch subject := data.(type) {
	case *cli.App:
		h.paragraph("skilllint: " + subject.Usage)
		h.paragraph("Usage: skilllint [flags] [PATH...]")
		h.paragraph(about)
		h.list("Examples", examples)
		h.commands(subject.Commands)
		h.flags(subject.Flags)
	case *cli.Command:
		h.paragraph(subject.HelpName + ": " + subject.Usage)
		h.paragraph("Usage: " + usageOf(subject))
		for paragraph := range strings.SplitSeq(subject.Description, "\n\n") {
			h.paragraph(paragraph)
		}
		h.flags(subject.Flags)
	}
	fmt.Fprintln(w, strings.TrimSpace(h.String()))
}

func usageOf(command *cli.Command) string {
	if command.UsageText != "" {
		return strings.ReplaceAll(command.UsageText, "\n", "\n       ")
	}
	hasOwnFlags := slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool { return flag != cli.HelpFlag })
	if !hasOwnFlags {
		return command.HelpName + " " + command.ArgsUsage
	}
	return command.HelpName + " [flags] " + command.ArgsUsage
}

func (h *help) paragraph(text string) {
	if text == "" {
		return
	}
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(content)]
		h.WriteString(h.Wrap(indent, content, indent))
	}
	h.WriteString("\n")
}

func (h *help) list(title string, entries []helpEntry) {
	if len(entries) == 0 {
		return
	}
	width := 0
	for _, entry := range entries {
		width = max(width, len(entry.name))
	}
	h.WriteString(title + ":\n")
	for _, entry := range entries {
		lead := fmt.Sprintf("  %-*s  ", width, entry.name)
		h.WriteString(h.Wrap(lead, entry.text, strings.Repeat(" ", len(lead))))
	}
	h.WriteString("\n")
}

func (h *help) commands(commands []*cli.Command) {
	var entries []helpEntry
	for _, command := range commands {
		entries = append(entries, helpEntry{command.Name, command.Usage})
	}
	h.list("Commands", entries)
}

// flags lists each category in the order in which the flags are declared.
func (h *help) flags(flags []cli.Flag) {
	var categories []string
	entries := map[string][]helpEntry{}
	for _, flag := range flags {
		category := cmp.Or(flag.(cli.CategorizableFlag).GetCategory(), "Flags")
		if !slices.Contains(categories, category) {
			categories = append(categories, category)
		}
		entries[category] = append(entries[category], flagEntry(flag.(cli.DocGenerationFlag)))
	}
	for _, category := range categories {
		h.list(category, entries[category])
	}
}

// flagEntry takes the name of a flag's value from the backticks in its text.
func flagEntry(flag cli.DocGenerationFlag) helpEntry {
	entry := helpEntry{"--" + flag.Names()[0], flag.GetUsage()}
	if !flag.TakesValue() {
		return entry
	}
	for _, alias := range flag.Names()[1:] {
		entry.name = "-" + alias + ", " + entry.name
	}
	if parts := strings.SplitN(entry.text, "`", 3); len(parts) == 3 {
		entry.name, entry.text = entry.name+" "+parts[1], strings.Join(parts, "")
	}
	if value := strings.Trim(flag.GetDefaultText(), `"`); value != "" && value != "0" {
		entry.text += " (default: " + value + ")"
	}
	return entry
}
