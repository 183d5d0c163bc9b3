package rules

import (
	"errors"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var inputLimit = &lint.Rule{
	ID: "input-limit", Severity: lint.Error, Needs: lint.NeedsOtherFindings, Source: fromUs,
	Summary: "The skill is past one of skilllint's limits, so part of it is not checked.",
	Why: "The limits are far above real skills. They keep one odd file from stalling a run. " +
		"It is an error where what is left out could hide one, and less where it could not.",
	Bad: goodSkill + "«100000×Keep every row. »\n", Good: goodSkill,
	Run: func(p *lint.Pass) {
		if errors.Is(p.Err, tree.ErrTooLarge) {
			p.Report(source.Span{}, "the file is not checked: %v, past which some clients skip a skill", p.Err)
		}
		if !p.IsText() {
			return
		}
		for _, fault := range p.Frontmatter.Faults {
			if fault.Kind == frontmatter.TooLarge {
				p.Report(fault.Span, "%s", fault.Message)
			}
		}
		if p.TokensErr != nil {
			p.Report(source.At(p.Main.Body.Start), "the body is not measured: %v", p.TokensErr)
		}
		for _, stop := range p.Stopped {
			p.Report(source.Span{}, "`%s` stopped after %s %s, and the rest are not looked for",
				stop.Rule.ID, phrase.Thousands(stop.Limit), stop.What).
				At(max(stop.Rule.Severity, p.Settings.Levels[stop.Rule.ID]))
		}
		checkDocumentLimits(p)
		checkBundleLimits(p)
	},
}

func checkDocumentLimits(p *lint.Pass) {
	for _, d := range p.Documents() {
		// A dead link is an error in SKILL.md, and a warning in another document.
		level := lint.Warning
		if d == p.Main {
			level = lint.Error
		}
		if d.OutlineErr != nil {
			p.ReportIn(d.File, source.At(d.Body.Start), "the Markdown is not checked: %v", d.OutlineErr).At(level)
		}
		if d.UncheckedFrom > 0 {
			p.ReportIn(d.File, source.At(d.UncheckedFrom),
				"the file has more than %s paths and links, and from here on they are not checked",
				phrase.Thousands(skill.MaxReferences)).At(level).Amount = len(d.Text) - d.UncheckedFrom
		}
	}
}

func checkBundleLimits(p *lint.Pass) {
	if p.Bundle().Truncated {
		p.Report(source.Span{},
			"the skill has more than %s files, and the rest are not checked; `exclude` can leave out those that need no check",
			phrase.Thousands(skill.MaxFiles))
	}
	p.AllTexts()
	crowdedOut := 0
	for _, file := range p.Unread() {
		isLarge := file.Size > tree.MaxFileSize
		switch {
		case errors.Is(file.Err, skill.ErrBundleTooLarge) && !isLarge:
			crowdedOut++
		case errors.Is(file.Err, skill.ErrBundleTooLarge), errors.Is(file.Err, tree.ErrTooLarge):
			checkLargeFile(p, file)
		}
	}
	if crowdedOut > 0 {
		p.Report(source.Span{}, "the skill has more than %s bytes of text, which leaves %s unchecked",
			phrase.Thousands(skill.MaxBundleSize), phrase.Plural(crowdedOut, "file"))
	}
}

func checkLargeFile(p *lint.Pass, file skill.Unread) {
	var f *lint.Finding
	switch at := (&source.File{Path: file.Path}); {
	case p.Project.Ignores(file.Path, false):
		return
	case errors.Is(file.Err, skill.ErrBundleTooLarge):
		f = p.ReportIn(at, source.Span{}, "this file is not checked: %v", file.Err)
	case skill.IsMarkdown(file.Name) || skill.IsScript(file.Name):
		f = p.ReportIn(at, source.Span{}, "this file is only searched for credentials: %v", file.Err).At(lint.Warning)
	default:
		return // that search is all that data gets at any size
	}
	// What nothing leads to is not worth as much.
	if !p.Mentioned()[file.Name] {
		f.At(f.Severity - 1)
	}
}
