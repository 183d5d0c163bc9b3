package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

var (
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	githubLevels    = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Note: "notice"}
)

// writeGitHub puts the worst first, since a step shows only ten annotations of each level.
func writeGitHub(w *bufio.Writer, r *Report) {
	for _, f := range r.worstFirst() {
		path := Plain(r.pathFromRoot(f))
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d", githubLevels[f.Severity], propertyEscaper.Replace(path), f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line {
			fmt.Fprintf(w, ",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
		}
		// The log shows only the message, so that says where as well.
		message := fmt.Sprintf("%s:%d: %s", path, f.Start.Line, Plain(f.Text()))
		fmt.Fprintf(w, ",title=skilllint %s::%s\n", f.Rule.ID, strings.ReplaceAll(message, "%", "%25"))
	}
	fmt.Fprintln(w, r.summary())
}

// writeCounts writes the lines that $GITHUB_OUTPUT and shells read.
func writeCounts(w *bufio.Writer, r *Report) {
	fmt.Fprintf(w, "skills=%d\nerrors=%d\nwarnings=%d\nnotes=%d\n", len(r.Skills), r.Count(lint.Error), r.Count(lint.Warning), r.Count(lint.Note))
}

// maxMarkdownRows keeps a job summary under GitHub's limit of 1 MiB, with room for the table of tokens.
const maxMarkdownRows = 300

// markdownCode sets text in a code span, the one place where GitHub makes no markup, link or mention of it.
func markdownCode(text string) string {
	text = strings.ReplaceAll(source.Head(Plain(text), 400), "`", "'")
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
	for i, part := range strings.Split(source.Head(message, 600), "`") {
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
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", f.Severity, markdownCode(fmt.Sprintf("%s:%d", f.Path, f.Start.Line)), f.Rule.ID, markdownMessage(f.Text()))
	}
	if more := len(findings) - maxMarkdownRows; more > 0 {
		fmt.Fprintf(w, "\n%s more are not listed here.\n", source.Thousands(more))
	}
}
