package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
)

// maxMarkdownRows keeps a job summary under GitHub's limit of 1 MiB, with room for the table of tokens.
const maxMarkdownRows = 300

// markdownCode sets text in a code span, the one place where GitHub makes no markup, link or mention of it.
func markdownCode(text string) string {
	text = strings.ReplaceAll(chars.Head(Plain(text), 400), "`", "'")
	// A table is split into cells first, and only \| gets past that.
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\|`, `\ |`), "|", `\|`)
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return "` " + text + " `"
}

// markdownMessage keeps the code spans of a message, and escapes all else.
func markdownMessage(message string) string {
	var out strings.Builder
	for i, part := range strings.Split(chars.Head(message, 600), "`") {
		if i%2 == 1 {
			out.WriteString(markdownCode(part))
			continue
		}
		for _, r := range Plain(part) {
			if strings.ContainsRune(`\*_[]<>&|~!$#@:`, r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

func writeMarkdown(w *bufio.Writer, r *Report) {
	fmt.Fprintf(w, "## skilllint\n\n%s\n", r.summary())
	findings := r.worstFirst()
	if len(findings) > 0 {
		fmt.Fprint(w, "\n| Level | Where | Rule | Finding |\n|---|---|---|---|\n")
	}
	for _, f := range findings[:min(len(findings), maxMarkdownRows)] {
		where := markdownCode(fmt.Sprintf("%s:%d", f.Path, f.Start.Line))
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", f.Severity, where, f.Rule.ID, markdownMessage(f.Text()))
	}
	if more := len(findings) - maxMarkdownRows; more > 0 {
		fmt.Fprintf(w, "\n%s more are not listed here.\n", phrase.Thousands(more))
	}
}
