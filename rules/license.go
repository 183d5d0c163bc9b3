package rules

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/tree"
)

var licenseFileName = search.Pattern(`(?:^|[\s(])((?:\./)?(?:[\w.-]+/)*(?:LICEN[CS]E|COPYING)(?:[-_][A-Z0-9]+)*(?:\.(?:txt|md))?|` +
	`[\w./-]+\.(?:txt|md))(?:[\s.,;)]|$)`)

var licenseFile = &lint.Rule{
	ID: "license-file", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`license` names a file that the skill does not bundle.",
	Why:     "Whoever installs the skill gets no terms. If the file is higher up in the repository, this is a note.",
	Bad:     opening + described + "license: See LICENSE.txt\n" + closing,
	Good:    opening + described + "license: MIT\n" + closing,
	Run: func(p *lint.Pass) {
		name := licenseFileIn(p.Text("license"))
		if name == "" {
			return
		}
		span := p.Fields.Get("license").Span
		switch dir := folderWithLicense(p, name); {
		case dir == p.Dir:
		case dir != "":
			p.Report(span, "%s is outside the skill's folder, so it is not installed with it", phrase.Quote(name)).At(lint.Note)
		default:
			f := p.Report(span, "`license` names %s, which the skill does not have", phrase.Quote(name))
			if path.Ext(name) == "" {
				f.At(lint.Note) // the bare word may mean the terms of the project that the skill comes from
			}
		}
	},
}

// licenseFileIn returns the file that the text of `license` names, or "".
func licenseFileIn(text string) string {
	if !search.ContainsAny(text, "LICEN", "COPYING", ".txt", ".md") || search.ContainsAny(text, "://", " LICENSE FOR") {
		return ""
	}
	match := licenseFileName().FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	if isTitleInCapitals := path.Ext(match[1]) == "" && text == strings.ToUpper(text) && text != match[1]; isTitleInCapitals {
		return ""
	}
	return match[1]
}

// folderWithLicense returns the nearest folder, from the skill's up, that has the file.
func folderWithLicense(p *lint.Pass, name string) string {
	for dir := range tree.Upward(p.Dir, p.Project.Root) {
		for _, extension := range []string{"", ".txt", ".md"} {
			if p.Project.FS.Resolve(dir, name+extension).Kind != tree.Missing {
				return dir
			}
		}
	}
	return ""
}
