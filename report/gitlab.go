package report

import (
	"bufio"
	"crypto/sha256"
	"fmt"

	"github.com/skilllint/skilllint/lint"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverities = map[lint.Severity]string{lint.Error: "major", lint.Warning: "minor", lint.Note: "info"}

// writeGitLab writes a Code Quality report.
func writeGitLab(w *bufio.Writer, r *Report) {
	var issues []gitlabIssue
	seen := map[string]int{}
	for _, f := range r.shown() {
		issue := gitlabIssue{Description: Plain(f.Text()), CheckName: f.Rule.ID, Severity: gitlabSeverities[f.Severity]}
		issue.Location.Path, issue.Location.Lines.Begin = r.pathFromRoot(f), f.Start.Line
		// GitLab compares branches by fingerprint, so it has to be unique and survive moved lines.
		key := issue.Location.Path + "\x00" + f.Rule.ID + "\x00" + f.Subject()
		seen[key]++
		issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, key, "\x00", seen[key])))
		issues = append(issues, issue)
	}
	writeArray(w, issues, asIs)
	fmt.Fprintln(w)
}
