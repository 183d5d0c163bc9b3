package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/lint"
)

var (
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	githubLevels    = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Note: "notice"}
)

// writeGitHub puts the worst first, since a step shows only ten annotations of each level.
func writeGitHub(w *bufio.Writer, r *Report) {
	for _, f := range r.worstFirst() {
		path := Plain(r.pathFromRoot(f))
		fmt.Fprintf(w, "::%s file=%s", githubLevels[f.Severity], propertyEscaper.Replace(path))
		fmt.Fprintf(w, ",line=%d,endLine=%d", f.Start.Line, f.End.Line)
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
	fmt.Fprintf(w, "skills=%d\nerrors=%d\nwarnings=%d\nnotes=%d\n",
		len(r.Skills), r.Count(lint.Error), r.Count(lint.Warning), r.Count(lint.Note))
}
