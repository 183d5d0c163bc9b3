package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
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
	var actions []codeAction
	if wants(p, quickFix) {
		actions = slices.Concat(actions, d.skeleton(), s.quickFixes(d, p.Range), s.suppressions(d, p.Range))
	}
	if wants(p, extract) {
		actions = append(actions, s.extraction(d, p.Range.Start)...)
	}
	if wants(p, fixAll) {
		actions = append(actions, s.allFixes(d)...)
	}
	return append([]codeAction{}, actions...)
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
			isHere := f.AbsolutePath == d.file.Path || f.AbsolutePath == d.realPath
			return f.Severity == lint.Note || !isHere || f.Fix == nil || needsDisk(f.Fix)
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

// found returns the skill or manifest that the document belongs to.
func (d *document) found() *discover.Found {
	found, _ := d.view.Linter.Finder.Find(d.file.Path)
	return cmp.Or(found, &discover.Found{})
}

func (s *server) quickFix(d *document, f *lint.Finding) (codeAction, bool) {
	// The fixer asks again after the fix, and by then another finding may stand in this one's place.
	isOffered := false
	only := func(findings []*lint.Finding) []*lint.Finding {
		defer func() { isOffered = true }()
		return slices.DeleteFunc(findings, func(other *lint.Finding) bool {
			return isOffered || other.Rule != f.Rule || other.Span != f.Span || other.AbsolutePath != f.AbsolutePath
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

// workspaceEdit uses the plain form, which every editor knows, unless a file is created or renamed.
func (s *server) workspaceEdit(patches []*fixer.Patch) *workspaceEdit {
	edits := map[string][]textEdit{}
	var steps []any
	movesFiles := false
	for _, patch := range patches {
		for _, file := range patch.Files {
			uri := s.uriOf(file.Path)
			if file.Creates {
				steps, movesFiles = append(steps, map[string]string{"kind": "create", "uri": uri}), true
			}
			if file.Before != file.After {
				edits[uri] = textEdits(file, s.documents[uri] != nil)
				steps = append(steps, map[string]any{"textDocument": map[string]any{"uri": uri, "version": nil}, "edits": edits[uri]})
			}
			if file.NewPath != file.Path {
				steps, movesFiles = append(steps, map[string]string{"kind": "rename", "oldUri": uri, "newUri": s.uriOf(file.NewPath)}), true
			}
		}
	}
	if movesFiles {
		return &workspaceEdit{DocumentChanges: steps}
	}
	return &workspaceEdit{Changes: edits}
}

func textEdits(file *fixer.File, isOpen bool) (edits []textEdit) {
	before, after := source.Decode("", file.Before), source.Decode("", file.After)
	if !isOpen { // the editor will load it without its byte order mark
		before, after = &source.File{Text: before.Content()}, &source.File{Text: after.Content()}
	}
	for _, edit := range udiff.Lines(before.Text, after.Text) {
		edits = append(edits, textEdit{toRange(before, source.Span{Start: edit.Start, End: edit.End}), edit.New})
	}
	return edits
}

// uriOf returns the URI that the editor knows an absolute path by.
func (s *server) uriOf(path string) string {
	for uri, d := range s.documents {
		if d.realPath == path {
			return uri
		}
	}
	return fileURI(path)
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
	s.reload()
	s.check(nil)
	return errors.Join(append(failures, interrupted)...)
}
