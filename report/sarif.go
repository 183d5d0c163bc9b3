package report

import (
	"bufio"
	"fmt"
	"net/url"
	"slices"
	"strings"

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

// In a SARIF message, braces are placeholders and brackets make links.
var sarifEscaper = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`, `\`, `\\`)

func toSARIFRegion(start, end source.Position) sarifRegion {
	return sarifRegion{StartLine: start.Line, StartColumn: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

func toSARIFRule(rule *lint.Rule) any {
	out := sarifRule{
		ID: rule.ID, ShortDescription: sarifText{rule.Summary}, FullDescription: sarifText{rule.Why},
		Help: sarifText{rule.Summary + " " + rule.Why + " Source: " + rule.Source + "."},
	}
	out.Default.Level = strings.Replace(rule.Severity.String(), "off", "none", 1)
	if rule.Security {
		out.Properties = &sarifProperties{[]string{"security"}, map[lint.Severity]string{lint.Note: "2.0", lint.Warning: "5.0", lint.Error: "8.0"}[rule.Severity]}
	}
	return out
}

func (r *Report) toSARIFResult(f *lint.Finding) any {
	artifact := sarifArtifact{(&url.URL{Path: r.pathFromRoot(f)}).String(), "%SRCROOT%"}
	out := sarifResult{RuleID: f.Rule.ID, Level: f.Severity.String(), Message: sarifText{sarifEscaper.Replace(Plain(f.Text()))}, Locations: make([]sarifLocation, 1)}
	out.Locations[0].Physical.Artifact, out.Locations[0].Physical.Region = artifact, toSARIFRegion(f.Start, f.End)
	if f.Fix == nil || f.Fix.Reencodes {
		return out
	}
	change := sarifChange{Artifact: artifact}
	for i, edit := range sharableEdits(f.Fix) {
		replacement := sarifReplacement{Deleted: toSARIFRegion(f.Fix.Ranges[i][0], f.Fix.Ranges[i][1])}
		if edit.Start == 0 && edit.End > 0 && f.Fix.Ranges[i][0] == f.Fix.Ranges[i][1] { // a byte order mark has no column
			replacement.Deleted = sarifRegion{ByteOffset: new(0), ByteLength: edit.End}
		}
		if edit.Text != "" {
			replacement.Inserted = &sarifText{edit.Text}
		}
		change.Replacements = append(change.Replacements, replacement)
	}
	if change.Replacements != nil {
		out.Fixes = []sarifFix{{sarifText{sarifEscaper.Replace(f.Fix.Title)}, []sarifChange{change}}}
	}
	return out
}

// writeSARIF leaves out partialFingerprints: GitHub's upload works out its own, and warns about any other.
func writeSARIF(w *bufio.Writer, r *Report) {
	findings, rules := r.shown(), r.Rules
	if len(findings) > maxSARIFResults {
		findings = r.worstFirst()[:maxSARIFResults]
	}
	for _, f := range findings {
		if !slices.Contains(rules, f.Rule) {
			rules = append(slices.Clip(rules), f.Rule)
		}
	}
	fmt.Fprintf(w, `{"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "version": "2.1.0",
 "runs": [{"columnKind": "unicodeCodePoints",
 "tool": {"driver": {"name": "skilllint", "version": %s, "informationUri": "https://github.com/skilllint/skilllint", "rules": `, encode(r.Version))
	writeArray(w, rules, toSARIFRule)
	fmt.Fprint(w, "}},\n \"results\": ")
	writeArray(w, findings, r.toSARIFResult)
	fmt.Fprint(w, "}]}\n")
}
