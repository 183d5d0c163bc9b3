package lsp

import (
	"github.com/aymanbagabas/go-udiff"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint/source"
)

// workspaceEdit uses the plain form, which every editor knows, unless a file is created or renamed.
func (s *server) workspaceEdit(patches []*fixer.Patch) *workspaceEdit {
	edits := map[string][]textEdit{}
	var steps []any
	for _, patch := range patches {
		for _, file := range patch.Files {
			uri := s.uriOf(file.Path)
			if file.Creates {
				steps = append(steps, map[string]string{"kind": "create", "uri": uri})
			}
			if file.Before != file.After {
				edits[uri] = textEdits(file, s.documents[uri] != nil)
				steps = append(steps, map[string]any{"textDocument": map[string]any{"uri": uri, "version": nil}, "edits": edits[uri]})
			}
			if file.NewPath != file.Path {
				steps = append(steps, map[string]string{"kind": "rename", "oldUri": uri, "newUri": s.uriOf(file.NewPath)})
			}
		}
	}
	if movesFiles := len(steps) > len(edits); movesFiles {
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
