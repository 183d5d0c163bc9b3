package lsp

import (
	"maps"
	"slices"
	"time"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Workspace is a linter of the files on the disk, under the user's configuration.
type Workspace struct {
	Linter *lint.Linter
	// NotBaselined returns the findings that no baseline covers.
	NotBaselined func([]*lint.Finding) []*lint.Finding
	// Err returns a mistake in the configuration that has been read. The defaults apply in its place.
	Err func() error
	// Skeleton returns the text that a new SKILL.md starts from.
	Skeleton func(name, description string) string
}

// diskLife is how long what was read from the disk is trusted between edits, since other programs change files too.
const diskLife = 2 * time.Second

// view is the disk with the text of every open document laid over it.
type view struct {
	*Workspace
	readAt time.Time
}

// reload reads the disk again.
func (s *server) reload() {
	workspace, err := s.open()
	if err != nil {
		s.showError(err)
		return
	}
	workspace.Linter.Tracing = true
	unsaved := tree.Overlay{}
	for _, d := range s.documents {
		d.locate(workspace.Linter)
		unsaved[d.realPath] = tree.Text(d.file.Text)
	}
	workspace.Linter = workspace.Linter.With(unsaved)
	s.view = &view{workspace, time.Now()}
}

// edited brings the view up to date with the text of one document.
func (s *server) edited(d *document) {
	if s.view == nil {
		s.reload()
		return
	}
	d.locate(s.view.Linter)
	s.view.Linter = s.view.Linter.With(tree.Overlay{d.realPath: tree.Text(d.file.Text)})
	if time.Since(s.view.readAt) > diskLife {
		s.reloadFor(d)
	}
}

// reloadFor is reload that checks only a document's skill again, and what rests on that. The others wait for a save.
func (s *server) reloadFor(d *document) {
	earlier := s.view
	if s.reload(); earlier == nil || s.view == earlier {
		return
	}
	changes := tree.NewChanges()
	changes.Move(d.realPath)
	if d.summary != nil {
		changes.Move(d.summary.Dir)
	}
	s.view.Linter.Keep(earlier.Linter, changes)
}

// check lints what the open documents belong to, in one run. It publishes for those whose findings have changed,
// and for the one that was edited, or with nil for all.
func (s *server) check(edited *document) {
	if s.view == nil {
		return
	}
	linter, uris := s.view.Linter, slices.Sorted(maps.Keys(s.documents))
	var paths []string
	for _, d := range s.documents {
		paths = append(paths, d.file.Path)
	}
	found, err := linter.Finder.Find(paths...)
	if err != nil {
		found = &discover.Found{}
	}
	byPath := map[string][]*lint.Finding{}
	for _, f := range s.view.NotBaselined(linter.Run(found).Findings) {
		byPath[f.AbsolutePath] = append(byPath[f.AbsolutePath], f)
	}
	if err := s.view.Err(); err != nil {
		s.showError(err)
	}
	for _, uri := range uris {
		d := s.documents[uri]
		before := d.diagnostics()
		if d.update(s.view, byPath); edited == nil || d == edited || !slices.Equal(before, d.diagnostics()) {
			s.notify("textDocument/publishDiagnostics", map[string]any{"uri": uri, "version": d.version, "diagnostics": d.diagnostics()})
		}
	}
}

func (s *server) showError(err error) {
	if err.Error() != s.lastError {
		s.lastError = err.Error()
		s.notify("window/showMessage", map[string]any{"type": 1, "message": "skilllint: " + err.Error()})
	}
}
