package lsp

import (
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
	// readAt is when it was made, and currentAt when all that it has kept from earlier views was last known to hold.
	readAt, currentAt time.Time
}

// reload reads the disk again, and keeps nothing. If that fails, the view stays as it is.
func (s *server) reload() (ok bool) {
	now := time.Now()
	workspace, err := s.open()
	s.openErr = err
	if err != nil {
		return false
	}
	workspace.Linter.Tracing = true
	unsaved := tree.Overlay{}
	for _, d := range s.documents {
		d.locate(workspace.Linter)
		unsaved[d.realPath] = tree.Text(d.file.Text)
	}
	workspace.Linter = workspace.Linter.With(unsaved)
	s.view = &view{workspace, now, now}
	return true
}

// reloadChanged is reload that keeps the siblings which are as they were.
func (s *server) reloadChanged() {
	earlier := s.view
	if !s.reload() || earlier == nil {
		return
	}
	s.view.Linter.Keep(earlier.Linter, changesSince(earlier.currentAt, earlier.Linter, s.openSkills()))
}

// reloadFor is reload that checks only a document's skill again, and what rests on that. The others wait for a save.
func (s *server) reloadFor(d *document) {
	earlier := s.view
	if !s.reload() || earlier == nil {
		return
	}
	changes := tree.NewChanges()
	changes.Move(d.realPath)
	if d.summary != nil {
		changes.Move(d.summary.Dir)
	}
	s.view.Linter.Keep(earlier.Linter, changes)
	s.view.currentAt = earlier.currentAt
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

// opened is edited for a new document.
func (s *server) opened(d *document) {
	s.edited(d)
	if s.view == nil {
		return
	}
	// Saves have kept up only with the siblings of the skills that were open.
	for _, at := range foundAt(s.view.Linter, d.file.Path).Skills {
		if !s.hasOpenIn(s.view.Linter.Finder.Place(at.Project, at.Dir).Scope) {
			s.view.Linter.ForgetSiblings()
		}
	}
}

func (s *server) hasOpenIn(scope string) bool {
	return slices.ContainsFunc(s.openSkills(), func(open *lint.Summary) bool { return open.Place.Scope == scope })
}

func (s *server) openSkills() (skills []*lint.Summary) {
	for _, d := range s.documents {
		if d.summary != nil {
			skills = append(skills, d.summary)
		}
	}
	return skills
}

// foundAt returns the skills and manifests that some files belong to.
func foundAt(linter *lint.Linter, paths ...string) *discover.Found {
	found, err := linter.Finder.Find(paths...)
	if err != nil {
		return &discover.Found{}
	}
	return found
}
