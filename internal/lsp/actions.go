package lsp

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

// The kinds of code action.
const (
	quickFix = "quickfix"
	extract  = "refactor.extract"
	fixAll   = "source.fixAll.skilllint"
)

// fixOnDisk is the command for a fix that no edit in an editor can make. Its arguments are a file's URI and a rule's id.
const fixOnDisk = "skilllint.fixOnDisk"

// maxQuickFixes bounds the work for a selection with many findings, as each fix is tried before it is offered.
const maxQuickFixes = 20

func wants(p *params, kind string) bool {
	isKindOf := func(only string) bool { return strings.HasPrefix(kind+".", only+".") }
	return p.Context.Only == nil || slices.ContainsFunc(p.Context.Only, isKindOf)
}

// needsDisk reports whether a fix sets a mode or changes line ends, which editors keep as they are.
func needsDisk(fix *lint.Fix) bool {
	return slices.ContainsFunc(fix.Changes, func(c lint.Change) bool { return c.MakesExecutable || c.ChangesLineEnds })
}

// codeActions goes through the fixer, so that an editor's fixes have the same guarantees as --fix.
func (s *server) codeActions(d *document, p *params) any {
	actions := []codeAction{}
	if wants(p, quickFix) {
		actions = append(actions, slices.Concat(d.skeleton(), s.quickFixes(d, p.Range), s.suppressions(d, p.Range))...)
	}
	if wants(p, extract) {
		actions = append(actions, s.extraction(d, p.Range.Start)...)
	}
	if wants(p, fixAll) {
		actions = append(actions, s.allFixes(d)...)
	}
	return actions
}

func (s *server) quickFixes(d *document, lines textRange) (actions []codeAction) {
	fixable := slices.DeleteFunc(d.findingsOn(lines), func(f *lint.Finding) bool { return f.Fix == nil })
	for _, f := range fixable[:min(len(fixable), maxQuickFixes)] {
		if action, ok := s.quickFix(d, f); ok {
			actions = append(actions, action)
		}
	}
	return actions
}

// skeleton fills an empty SKILL.md as `skilllint new` would.
func (d *document) skeleton() []codeAction {
	if d.summary == nil || !d.isSkillFile() || strings.TrimSpace(d.file.Content()) != "" {
		return nil
	}
	edit := textEdit{toRange(d.file, source.Span{End: len(d.file.Text)}), d.view.Skeleton(d.summary.Folder(), "")}
	return []codeAction{{
		Title: "Start from a skeleton", Kind: quickFix, IsPreferred: true, Diagnostics: d.diagnostics(),
		Edit: &workspaceEdit{Changes: map[string][]textEdit{d.uri: {edit}}},
	}}
}

func (s *server) allFixes(d *document) []codeAction {
	// This runs on save, so it keeps to the file that is being saved.
	all := &fixer.Fixer{Linter: d.view.Linter, Choose: func(findings []*lint.Finding) []*lint.Finding {
		return slices.DeleteFunc(d.view.NotBaselined(findings), func(f *lint.Finding) bool {
			return f.Severity == lint.Note || !d.isAt(f.AbsolutePath) || f.Fix == nil || needsDisk(f.Fix)
		})
	}}
	if len(all.Candidates(d.findings)) == 0 {
		return nil
	}
	if patches := all.Fix(d.found()).Patches; len(patches) > 0 {
		return []codeAction{{Title: "Apply all safe skilllint fixes", Kind: fixAll, Edit: s.workspaceEdit(patches)}}
	}
	return nil
}

func (s *server) quickFix(d *document, f *lint.Finding) (codeAction, bool) {
	// The fixer asks again after the fix, and by then another finding may stand in this one's place.
	isOffered := false
	only := func(findings []*lint.Finding) []*lint.Finding {
		if isOffered {
			return nil
		}
		isOffered = true
		return slices.DeleteFunc(findings, func(other *lint.Finding) bool {
			return other.Rule != f.Rule || other.Span != f.Span || other.AbsolutePath != f.AbsolutePath
		})
	}
	patches := (&fixer.Fixer{Linter: d.view.Linter, Unsafe: true, Choose: only}).Fix(d.found()).Patches
	action := codeAction{
		Title: strings.ToUpper(f.Fix.Title[:1]) + f.Fix.Title[1:], Kind: quickFix,
		IsPreferred: f.Fix.Safe, Diagnostics: []diagnostic{d.diagnostic(f)},
	}
	if needsDisk(f.Fix) {
		action.Command = &command{action.Title, fixOnDisk, []string{s.uriOf(f.Fix.Changes[0].AbsolutePath), f.Rule.ID}}
	} else {
		action.Edit = s.workspaceEdit(patches)
	}
	return action, len(patches) > 0
}

// executeCommand makes one rule's fix to one file on the disk.
func (s *server) executeCommand(p *params) error {
	var arguments []string
	if json.Unmarshal(p.Arguments, &arguments) != nil || p.Command != fixOnDisk || len(arguments) != 2 {
		return errors.New("the one command is " + fixOnDisk + ", with a URI and a rule's id")
	}
	saved, err := s.open()
	if err != nil {
		return err
	}
	path := saved.Linter.Finder.Absolute(pathOf(arguments[0]))
	found, err := saved.Linter.Finder.Find(path)
	if err != nil {
		return err
	}
	only := func(findings []*lint.Finding) []*lint.Finding {
		return slices.DeleteFunc(findings, func(f *lint.Finding) bool {
			return f.Rule.ID != arguments[1] || f.Fix == nil || !needsDisk(f.Fix) || f.Fix.Changes[0].AbsolutePath != path
		})
	}
	failures, interrupted := fixer.Write((&fixer.Fixer{Linter: saved.Linter, Unsafe: true, Choose: only}).Fix(found).Patches)
	s.reloadChanged()
	s.check(nil)
	return errors.Join(append(failures, interrupted)...)
}
