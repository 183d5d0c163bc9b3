package lsp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
)

// check lints what the open documents belong to, in one run. It publishes for those whose findings have changed,
// and for the one that was edited, or with nil for all.
func (s *server) check(edited *document) {
	if s.view == nil {
		s.showError(s.openErr)
		return
	}
	findings := s.lintOpen()
	s.showError(cmp.Or(s.openErr, s.view.Err()))
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		d := s.documents[uri]
		before := d.diagnostics()
		d.update(s.view, findings)
		if now := d.diagnostics(); edited == nil || d == edited || !slices.Equal(before, now) {
			s.notify("textDocument/publishDiagnostics", map[string]any{"uri": uri, "version": d.version, "diagnostics": now})
		}
	}
}

// lintOpen returns the findings to show, by absolute path.
func (s *server) lintOpen() map[string][]*lint.Finding {
	var paths []string
	for _, d := range s.documents {
		paths = append(paths, d.file.Path)
	}
	byPath := map[string][]*lint.Finding{}
	for _, f := range s.view.NotBaselined(s.view.Linter.Run(foundAt(s.view.Linter, paths...)).Findings) {
		byPath[f.AbsolutePath] = append(byPath[f.AbsolutePath], f)
	}
	return byPath
}

// errorMessage is the type of a message that editors show as an error.
const errorMessage = 1

// showError tells the user of a mistake in the configuration, once for as long as it lasts. err is nil when there is none.
func (s *server) showError(err error) {
	switch {
	case err == nil:
		s.lastError = ""
	case err.Error() != s.lastError:
		s.lastError = err.Error()
		s.notify("window/showMessage", map[string]any{"type": errorMessage, "message": "skilllint: " + err.Error()})
	}
}

// severities makes a note a hint, which editors show most quietly.
var severities = map[lint.Severity]int{lint.Error: 1, lint.Warning: 2, lint.Note: 4}

func (d *document) diagnostic(f *lint.Finding) diagnostic {
	return diagnostic{toRange(d.file, f.Span), severities[f.Severity], f.Rule.ID, "skilllint", f.Text()}
}

func (d *document) diagnostics() []diagnostic {
	diagnostics := []diagnostic{}
	for _, f := range d.findings {
		diagnostics = append(diagnostics, d.diagnostic(f))
	}
	return diagnostics
}
