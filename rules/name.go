package rules

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// maxName is the specification's limit, in code points.
const maxName = 64

var nameCause = client.CauseField("name")

// nameFormatProblem follows the reference validator, which allows any script and compares after NFKC.
func nameFormatProblem(name string) string {
	name = norm.NFKC.String(name)
	for _, r := range name {
		if r == ' ' {
			return "has a space"
		} else if r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r) {
			return "has " + phrase.Quote(string(r))
		}
	}
	switch {
	case name != strings.ToLower(name):
		return "has capital letters"
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-"):
		return "starts or ends with a hyphen"
	case strings.Contains(name, "--"):
		return "has two hyphens in a row"
	}
	return ""
}

// NameProblem says why a name would not load in every client, or returns "".
func NameProblem(name string) string {
	switch problem := nameFormatProblem(name); {
	case name == "":
		return "is empty"
	case problem != "":
		return problem
	case !chars.IsASCII(name):
		return "is not ASCII"
	case len(name) > maxName:
		return "is over 64 characters"
	}
	return ""
}

// useFolderName is the fix that sets the name to the folder's, if that is a good one.
func useFolderName(p *lint.Pass) lint.Fix {
	fix := lint.Fix{Title: "set the name to the folder's, `" + p.Folder() + "`", Fields: []string{"name"}}
	// In invoices/v2/SKILL.md the folder is a version, and the name is right as it is.
	isVersion := p.Text("name") == filepath.Base(filepath.Dir(p.Dir))
	if NameProblem(p.Folder()) != "" || p.Fields.Bracketed || isVersion {
		return fix
	}
	name, field := frontmatter.Scalar(p.Folder()), p.Fields.Field("name")
	switch {
	case field.Value == nil:
		at, margin := p.Frontmatter.YAML.Start, ""
		if len(p.Fields.Fields) > 0 {
			first := p.Fields.Fields[0].KeySpan.Start
			_, line := p.File.LineAt(first)
			at, margin = line.Start, p.File.Text[line.Start:first]
		}
		fix.Changes = lint.Edit(p.File, source.Insert(at, margin+"name: "+name+source.LineEnd(p.File.Text)))
		// Clients that load a skill with no name call it by its folder already.
		fix.Safe = !p.IsRepository()
	case field.Value.Span.Start == field.Value.Span.End:
		fix.Changes = lint.Edit(p.File, source.Insert(field.Value.Span.Start, " "+name))
	case isTitle(field.Value.Span.In(p.File.Text)):
		fix = setField(p, "name", field.Value.Span, name, fix.Title)
	}
	return fix
}

// isTitle tells a name in the wrong form from a value that has swallowed other text, which a fix must not delete.
func isTitle(written string) bool {
	return !strings.ContainsAny(written, "\r\n|>") && !strings.Contains(written, ": ") && wordCount(written) <= 8
}

// isBlank reports whether a field is absent, null or only white space.
func isBlank(v *frontmatter.Value) bool {
	return !v.Is(frontmatter.List, frontmatter.Map) && strings.TrimSpace(v.Scalar()) == ""
}

// reportMissing reports a required field, unless a misspelling of it is reported instead.
func reportMissing(p *lint.Pass, key, remedy string) *lint.Finding {
	field := p.Fields.Field(key)
	switch {
	case !isBlank(field.Value), field.Value == nil && hasMisspelling(p, key):
		return nil
	case field.Value == nil:
		_, fence := p.File.LineAt(max(p.Frontmatter.YAML.Start-1, 0))
		return p.Report(fence, "the frontmatter has no `%s`; %s", key, remedy).Explains(client.CauseField(key))
	}
	return p.Report(field.KeySpan, "`%s` is empty; %s", key, remedy).Explains(client.CauseField(key))
}

var nameMissing = &lint.Rule{
	ID: "name-missing", Severity: lint.Error, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The name is missing or empty.",
	Why:     "It is required. Some clients fall back on the folder's name, and the rest skip the skill.",
	Bad:     "---\n" + described + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		if f := reportMissing(p, "name", "set it to the folder's name"); f != nil {
			f.WithFix(useFolderName(p))
		}
	},
}

var nameFormat = &lint.Rule{
	ID: "name-format", Severity: lint.Error, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The name is not lowercase letters, digits and single hyphens.",
	Why:     "Clients rewrite other names in different ways, or skip the skill.",
	Bad:     "---\nname: My Invoices\n" + described + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		if problem := nameFormatProblem(p.Text("name")); problem != "" {
			p.Report(p.Fields.Get("name").Span, "the name %s %s; use lowercase letters, digits and single hyphens",
				phrase.Quote(p.Text("name")), problem).
				Explains(nameCause).WithFix(useFolderName(p))
		}
	},
}

var nameLength = &lint.Rule{
	ID: "name-length", Severity: lint.Error, Spec: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The name is over 64 characters.",
	Why:     "Codex and Copilot skip the skill.",
	Bad:     "---\nname: «9×invoices»\n" + described + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		if n := utf8.RuneCountInString(norm.NFKC.String(p.Text("name"))); n > maxName {
			p.Report(p.Fields.Get("name").Span, "the name has %d characters; the limit is %d", n, maxName).Explains(nameCause)
		}
	},
}

var nameFolderMismatch = &lint.Rule{
	ID: "name-folder-mismatch", Severity: lint.Error, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The name differs from the folder's.",
	Why: "Claude Code calls the skill by its folder and other clients by its name. " +
		"At the root of a repository the author does not choose the folder, so there it is a note.",
	Bad: "---\nname: bills\n" + described + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		name := norm.NFKC.String(p.Text("name"))
		if name == "" || name == norm.NFKC.String(p.Folder()) {
			return
		}
		// Other rules report a name that is wrong in itself, and a skill with no folder of its own.
		isMalformed := nameFormatProblem(name) != "" || utf8.RuneCountInString(name) > maxName
		isAtTopOfZip := p.Project.IsArchive && p.Dir == p.Project.Root
		if isMalformed || isAtTopOfZip || p.Dir == p.Place.Root {
			return
		}
		f := p.Report(p.Fields.Get("name").Span, "the name %s differs from the folder %s; %s",
			phrase.Quote(name), phrase.Quote(p.Folder()), mismatchAdvice(p, name))
		f.Explains(client.CauseMismatch)
		switch {
		case p.IsRepository():
			f.AsAdvice()
		case !discover.ResemblesRootName(p.Folder()):
			f.WithFix(useFolderName(p))
		}
	},
}

func mismatchAdvice(p *lint.Pass, name string) string {
	switch {
	case discover.ResemblesRootName(p.Folder()) && !p.IsRepository():
		return "move the skill to " + phrase.Quote(p.Folder()+"/"+name)
	case NameProblem(p.Folder()) != "":
		return "rename the folder"
	}
	return "rename one of them"
}

var nameNotASCII = &lint.Rule{
	ID: "name-not-ascii", Severity: lint.Note, Explains: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "The name has letters outside ASCII.",
	Why:     "The specification's reference validator accepts them, but Copilot skips the skill.",
	Bad:     "-- skills/发票/SKILL.md --\n---\nname: 发票\n" + described + closing, Good: inSkill,
	Run: func(p *lint.Pass) {
		if name := p.Text("name"); !chars.IsASCII(name) && nameFormatProblem(name) == "" {
			p.Report(p.Fields.Get("name").Span, "the name %s is not ASCII; only a-z, 0-9 and hyphens load everywhere",
				phrase.Quote(name)).Explains(nameCause)
		}
	},
}
