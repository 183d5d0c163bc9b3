package report

import (
	"bufio"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

// maxSARIFResults is the most that GitHub accepts in a run.
const maxSARIFResults = 25000

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	Default          struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
	Properties *sarifProperties `json:"properties,omitempty"`
}

type sarifProperties struct {
	Tags             []string `json:"tags"`
	SecuritySeverity string   `json:"security-severity"`
}

type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
	Fixes     []sarifFix      `json:"fixes,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId"`
}

type sarifRegion struct {
	StartLine   int  `json:"startLine,omitempty"`
	StartColumn int  `json:"startColumn,omitempty"`
	EndLine     int  `json:"endLine,omitempty"`
	EndColumn   int  `json:"endColumn,omitempty"`
	ByteOffset  *int `json:"byteOffset,omitempty"`
	ByteLength  int  `json:"byteLength,omitempty"`
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted *sarifText  `json:"insertedContent,omitempty"`
}

// In a SARIF message, braces are placeholders, and a bracket that a parenthesis follows may end the text of a link.
// A backslash escapes only within a link's text, so a space keeps the two apart.
var sarifEscaper = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func toSARIFRegion(start, end source.Position) sarifRegion {
	return sarifRegion{StartLine: start.Line, StartColumn: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// securitySeverities are the scores that GitHub shows as low, medium and high.
var securitySeverities = map[lint.Severity]string{lint.Note: "2.0", lint.Warning: "5.0", lint.Error: "8.0"}

func toSARIFRule(rule *lint.Rule) any {
	out := sarifRule{
		ID: rule.ID, ShortDescription: sarifText{rule.Summary}, FullDescription: sarifText{rule.Why},
		Help: sarifText{rule.Summary + " " + rule.Why + " Source: " + rule.Source + "."},
	}
	out.Default.Level = strings.Replace(rule.Severity.String(), "off", "none", 1)
	if rule.Security {
		out.Properties = &sarifProperties{[]string{"security"}, securitySeverities[rule.Severity]}
	}
	return out
}

func (r *Report) toSARIFArtifact(absolute, relative string) sarifArtifact {
	return sarifArtifact{(&url.URL{Path: r.fromRoot(absolute, relative)}).String(), "%SRCROOT%"}
}

func (r *Report) toSARIFResult(f *lint.Finding) any {
	out := sarifResult{
		RuleID: f.Rule.ID, Level: f.Severity.String(), Message: sarifText{sarifEscaper.Replace(Plain(f.Text()))},
		Locations: make([]sarifLocation, 1),
	}
	location := &out.Locations[0].Physical
	location.Artifact, location.Region = r.toSARIFArtifact(f.AbsolutePath, f.Path), toSARIFRegion(f.Start, f.End)
	if f.Fix == nil || !isSharable(f.Fix) || slices.ContainsFunc(f.Fix.Changes, isBeyondSARIF) {
		return out
	}
	fix := sarifFix{Description: sarifText{sarifEscaper.Replace(f.Fix.Title)}}
	for _, change := range f.Fix.Changes {
		artifact := r.toSARIFArtifact(change.AbsolutePath, change.Path)
		fix.Changes = append(fix.Changes, sarifChange{artifact, toSARIFReplacements(change)})
	}
	out.Fixes = []sarifFix{fix}
	return out
}

// isBeyondSARIF reports whether a change is more than edits to text, which is all that a fix in SARIF can be.
func isBeyondSARIF(c lint.Change) bool {
	return c.Reencodes || c.Creates || c.Rename != "" || c.MakesExecutable
}

func toSARIFReplacements(change lint.Change) (replacements []sarifReplacement) {
	for i, edit := range change.Edits {
		start, end := change.Ranges[i][0], change.Ranges[i][1]
		replacement := sarifReplacement{Deleted: toSARIFRegion(start, end)}
		if edit.Start == 0 && edit.End > 0 && start == end { // a byte order mark has no column
			replacement.Deleted = sarifRegion{ByteOffset: new(0), ByteLength: edit.End}
		}
		if edit.Text != "" {
			replacement.Inserted = &sarifText{edit.Text}
		}
		replacements = append(replacements, replacement)
	}
	return replacements
}

// The log around the rules and the results is written as text, so that those can be written one at a time.
const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sarifStart  = `{"$schema": "` + sarifSchema + `", "version": "2.1.0",
 "runs": [{"columnKind": "unicodeCodePoints",
 "tool": {"driver": {"name": "skilllint", "version": %s, "informationUri": "https://github.com/skilllint/skilllint", "rules": `
	sarifWarning = `, "invocations": [{"executionSuccessful": true, ` +
		`"toolExecutionNotifications": [{"level": "warning", "message": %s}]}]`
)

// writeSARIF leaves out partialFingerprints: GitHub's upload works out its own, and warns about any other.
func writeSARIF(w *bufio.Writer, r *Report) {
	findings, rules := r.shown(), r.Rules
	notifications := ""
	if left := len(findings) - maxSARIFResults; left > 0 {
		message := "The least severe " + phrase.Plural(left, "result") + " did not fit in this log."
		notifications = fmt.Sprintf(sarifWarning, encode(sarifText{message}))
		findings = r.worstFirst()[:maxSARIFResults]
	}
	for _, f := range findings {
		if !slices.Contains(rules, f.Rule) {
			rules = append(slices.Clip(rules), f.Rule)
		}
	}
	fmt.Fprintf(w, sarifStart, encode(r.Version))
	writeArray(w, rules, toSARIFRule)
	fmt.Fprint(w, "}},\n \"results\": ")
	writeArray(w, findings, r.toSARIFResult)
	fmt.Fprint(w, notifications, "}]}\n")
}
