package report

import (
	"bufio"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/source"
)

type jsonSkill struct {
	Path        string                `json:"path"`
	Name        string                `json:"name"`
	Description string                `json:"description"`
	SpecValid   bool                  `json:"spec_valid"`
	Lenient     client.Status         `json:"lenient"`
	Tokens      *jsonTokens           `json:"tokens,omitempty"`
	Targets     []string              `json:"targets"`
	Clients     map[string]jsonClient `json:"clients"`
}

type jsonTokens struct {
	Catalog int `json:"catalog"`
	Body    int `json:"body"`
}

type jsonClient struct {
	Loaded      bool          `json:"loaded"`
	Status      client.Status `json:"status"`
	Name        *string       `json:"name,omitempty"`
	Description *string       `json:"description,omitempty"`
	InCatalog   *bool         `json:"in_catalog,omitempty"`
	Reason      string        `json:"reason,omitempty"`
}

type jsonRange struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

func toJSONRange(start, end source.Position) jsonRange {
	return jsonRange{start.Line, start.Column, end.Line, end.Column}
}

type jsonFinding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Path     string `json:"path"`
	jsonRange
	Fix *jsonFix `json:"fix,omitempty"`
}

type jsonFix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
	// The first change is that to the finding's own file.
	jsonChange
	OtherFiles []jsonChange `json:"other_files,omitempty"`
}

type jsonChange struct {
	Path       string     `json:"path,omitempty"`
	Edits      []jsonEdit `json:"edits"`
	Rename     string     `json:"rename,omitempty"`
	Create     bool       `json:"create,omitempty"`
	Executable bool       `json:"executable,omitempty"`
}

type jsonEdit struct {
	jsonRange
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	Text   string `json:"text"`
}

func toJSONSkill(s *lint.Summary) any {
	out := jsonSkill{
		Path: s.RelativePath, Name: secret.Mask(s.SkillName), Description: secret.Mask(s.Description), SpecValid: s.SpecValid,
		Lenient: client.Loads, Clients: make(map[string]jsonClient, len(client.All)),
	}
	if lenient := s.Verdicts.Of(client.Lenient); !lenient.Loaded {
		out.Lenient = client.Skipped
	} else if lenient.Repaired {
		out.Lenient = client.Repaired
	}
	if s.Tokens != nil {
		out.Tokens = &jsonTokens{s.Tokens.Catalog, s.Tokens.Body}
	}
	for _, c := range s.Targets {
		out.Targets = append(out.Targets, c.ID)
	}
	// Most clients read the same text, which has been masked once.
	masked := func(text string) *string {
		switch text {
		case out.Name:
			return &out.Name
		case out.Description:
			return &out.Description
		}
		return new(secret.Mask(text))
	}
	for _, c := range client.All {
		v := s.Verdicts.Of(c)
		verdict := jsonClient{Loaded: v.Loaded, Status: v.Status(), Reason: v.Reason}
		if v.Loaded {
			verdict.Name, verdict.Description, verdict.InCatalog = masked(v.Name), masked(v.Description), new(!v.Hidden)
		}
		out.Clients[c.ID] = verdict
	}
	return out
}

// isSharable reports whether a fix's edits can be printed as they are, since a masked or re-encoded edit would be wrong.
func isSharable(fix *lint.Fix) bool {
	isInvalid := func(edit source.Edit) bool { return !utf8.ValidString(edit.Text) }
	return !slices.ContainsFunc(fix.Changes, func(c lint.Change) bool {
		return c.HoldsSecret || slices.ContainsFunc(c.Edits, isInvalid)
	})
}

func toJSONFinding(f *lint.Finding) any {
	out := jsonFinding{
		Rule: f.Rule.ID, Severity: f.Severity.String(), Message: f.Text(), Path: f.Path, jsonRange: toJSONRange(f.Start, f.End),
	}
	if f.Fix == nil {
		return out
	}
	out.Fix = &jsonFix{Title: f.Fix.Title, Safe: f.Fix.Safe, jsonChange: jsonChange{Edits: []jsonEdit{}}}
	withEdits := isSharable(f.Fix)
	for _, change := range f.Fix.Changes {
		converted := toJSONChange(change, withEdits)
		if change.AbsolutePath == f.AbsolutePath {
			out.Fix.jsonChange = converted
			continue
		}
		converted.Path = change.Path
		out.Fix.OtherFiles = append(out.Fix.OtherFiles, converted)
	}
	return out
}

func toJSONChange(change lint.Change, withEdits bool) jsonChange {
	out := jsonChange{Edits: []jsonEdit{}, Rename: change.Rename, Create: change.Creates, Executable: change.MakesExecutable}
	if !withEdits {
		return out
	}
	for i, edit := range change.Edits {
		where := toJSONRange(change.Ranges[i][0], change.Ranges[i][1])
		out.Edits = append(out.Edits, jsonEdit{where, edit.Start, edit.End - edit.Start, edit.Text})
	}
	return out
}

func writeJSON(w *bufio.Writer, r *Report) {
	findings := r.Findings
	if r.Quiet {
		findings = r.shown()
	}
	summary := func(w *bufio.Writer) {
		fmt.Fprintf(w, `"summary": {"skills": %d, "errors": %d, "warnings": %d, "notes": %d, "baselined": %d, "unshipped": %d}`,
			len(r.Skills), r.Count(lint.Error), r.Count(lint.Warning), r.Count(lint.Note), r.Baselined, r.Unshipped)
	}
	document(arrayMember("skills", r.Skills, toJSONSkill), arrayMember("findings", findings, toJSONFinding), summary)(w)
}
