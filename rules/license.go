package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/tree"
)

var licenseFileName = search.Pattern(`(?:^|[\s(])((?:\./)?(?:[\w.-]+/)*(?:LICEN[CS]E|COPYING)(?:[-_][A-Z0-9]+)*(?:\.(?:txt|md))?|[\w./-]+\.(?:txt|md))(?:[\s.,;)]|$)`)

var licenseFile = &lint.Rule{
	ID: "license-file", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`license` names a file that the skill does not bundle.",
	Why:     "Whoever installs the skill gets no terms. If the file is higher up in the repository, this is a note.",
	Bad:     opening + described + "license: See LICENSE.txt\n" + closing, Good: opening + described + "license: MIT\n" + closing,
	Run: func(p *lint.Pass) {
		text := p.Text("license")
		if !search.ContainsAny(text, "LICEN", "COPYING", ".txt", ".md") || search.ContainsAny(text, "://", " LICENSE FOR") {
			return
		}
		match := licenseFileName().FindStringSubmatch(text)
		if match == nil || path.Ext(match[1]) == "" && text == strings.ToUpper(text) && text != match[1] {
			return
		}
		for dir := range tree.Upward(p.Dir, p.Project.Root) {
			found := slices.ContainsFunc([]string{"", ".txt", ".md"}, func(extension string) bool {
				return p.Project.FS.Resolve(dir, match[1]+extension).Kind != tree.Missing
			})
			if found {
				if dir != p.Dir {
					p.Report(p.Fields.Get("license").Span, "%s is outside the skill's folder, so it is not installed with it", phrase.Quote(match[1])).At(lint.Note)
				}
				return
			}
		}
		f := p.Report(p.Fields.Get("license").Span, "`license` names %s, which the skill does not have", phrase.Quote(match[1]))
		if path.Ext(match[1]) == "" {
			f.At(lint.Note) // the bare word may mean the terms of the project that the skill comes from
		}
	},
}
