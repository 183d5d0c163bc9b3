package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
)

// Split is what moving sections out of a SKILL.md comes to.
type Split struct {
	Path string
	// IsPreview is set when nothing has been written.
	IsPreview     bool
	Moves         []Move
	Tokens, Lines Shrinkage
	// Relinked holds the other files whose links follow a heading, and Aliases the links to SKILL.md that miss the new files.
	Relinked, Aliases []string
}

// Move is a section and the file that it goes to.
type Move struct {
	Title, File string
	Tokens      int
}

// Shrinkage is a count before and after a split.
type Shrinkage struct{ Before, After, Budget int }

// Text writes what moved, with the counts.
func (s *Split) Text(w io.Writer, t Terminal) error {
	return buffered(w, func(w *bufio.Writer) {
		if len(s.Moves) == 0 {
			t.writeLines(w, fmt.Sprintf("%s is within its budgets, with %s of %s and %s of %s.", lineStart(s.Path),
				phrase.Thousands(s.Tokens.Before), phrase.Plural(s.Tokens.Budget, "token"),
				phrase.Thousands(s.Lines.Before), phrase.Plural(s.Lines.Budget, "line")))
			return
		}
		s.writeMoves(w, t)
		fmt.Fprintf(w, "\n%s\n%s\n", s.Tokens.row("Tokens"), s.Lines.row("Lines"))
		for _, path := range s.Relinked {
			t.writeLines(w, "Links in "+Plain(path)+" follow the headings that moved.")
		}
		for _, path := range s.Aliases {
			t.writeLines(w, "The link "+Plain(path)+" needs the new files beside it; link the skill's folder in its place.")
		}
		if s.Tokens.After > s.Tokens.Budget || s.Lines.After > s.Lines.Budget {
			t.writeLines(w, "It is still over budget. Without --section, split chooses what else to move.", color.FgYellow)
		}
	})
}

func (s *Split) writeMoves(w *bufio.Writer, t Terminal) {
	verb := "Moved"
	if s.IsPreview {
		verb = "Would move"
	}
	t.writeLines(w, fmt.Sprintf("%s %s from %s", verb, phrase.Plural(len(s.Moves), "section"), Plain(s.Path)), color.Bold)
	var titles []string
	for _, move := range s.Moves {
		titles = append(titles, lineStart(move.Title))
	}
	width := widest(titles, 0, t.width(80)*2/5)
	for i, move := range s.Moves {
		section := fmt.Sprintf("  %s %6s", padRight(clipEnd(titles[i], width), width), phrase.Thousands(move.Tokens))
		file := " → " + Plain(move.File)
		if columns(section+file) > t.width(unbounded) {
			section += "\n   "
		}
		fmt.Fprintln(w, section+file)
	}
}

func (s Shrinkage) row(name string) string {
	return fmt.Sprintf("%-6s %7s → %s of %s", name, phrase.Thousands(s.Before), phrase.Thousands(s.After), phrase.Thousands(s.Budget))
}
