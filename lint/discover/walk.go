package discover

import (
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/skilllint/skilllint/lint/tree"
)

// IsSkipped reports whether a folder of this name is never entered.
func IsSkipped(name string) bool { return name == ".git" || name == "node_modules" }

func isRootName(name string) bool { return name == "skills" || name == "skill" }

type walker struct {
	*Finder
	// helpers limits the goroutines that list folders.
	helpers chan struct{}
	running sync.WaitGroup
	mutex   sync.Mutex
	found   Found
	// entered holds the targets of the links that were followed, which ends loops.
	entered map[string]bool
	start   string
}

func (f *Finder) walk(dir string, honourIgnores bool) *Found {
	w := &walker{Finder: f, helpers: make(chan struct{}, 2*runtime.GOMAXPROCS(0)), entered: map[string]bool{}, start: dir}
	project := f.project(dir)
	// A path that is named outright is linted even inside an ignored folder.
	honourIgnores = honourIgnores && !project.Prunes(dir, true)
	if _, isSkill := f.skillFile(dir); honourIgnores && !isSkill && project.Git != nil {
		w.running.Go(func() { project.Git.Settings() }) // git answers while the walk goes on
	}
	w.visit(project, dir, honourIgnores)
	w.running.Wait()
	if honourIgnores {
		w.dropIgnoredBySettings(project)
	}
	return &w.found
}

// dropIgnoredBySettings drops what the walk came to, and git ignores through the user's own settings.
func (w *walker) dropIgnoredBySettings(named *Project) {
	isIgnored := func(at Location) bool {
		path, isDir := at.Path(), at.Kind == tree.Dir
		if at.Dir == w.start && IsSkillFile(at.Name) {
			return false
		}
		// What the project's own files ignore is here because a link leads to it.
		return at.Project.Ignores(path, isDir) && !at.Project.Prunes(path, isDir) && !named.Ignores(w.start, true)
	}
	for _, list := range []*[]Location{&w.found.Skills, &w.found.Links, &w.found.Loose, &w.found.Unreadable} {
		*list = slices.DeleteFunc(*list, isIgnored)
	}
	w.found.Manifests = slices.DeleteFunc(w.found.Manifests, func(m *Manifest) bool { return isIgnored(m.Location) })
}

func (w *walker) visit(project *Project, dir string, honourIgnores bool) {
	var here Found
	entries, err := w.FS.List(dir)
	if err != nil {
		here.Unreadable = []Location{{filepath.Dir(dir), filepath.Base(dir), tree.Dir, project}}
	}
	if dir != project.Root && w.FS.Kind(dir, ".git") != tree.Missing {
		project = w.project(dir)
	}
	isPruned := func(l Location) bool { return honourIgnores && project.Prunes(l.Path(), l.Kind == tree.Dir) }
	skill, isSkill := w.skillFile(dir)
	if at := (Location{dir, skill.Name, skill.Kind, project}); isSkill && (dir == w.start || !isPruned(at)) {
		here.addSkill(at)
	}
	here.Manifests = w.manifestsIn(project, dir)
	nearRoot := isRootName(filepath.Base(dir)) || isRootName(filepath.Base(filepath.Dir(dir)))
	mayHoldLoose := nearRoot && !isSkill
	for _, e := range entries {
		l := Location{dir, e.Name, e.Kind, project}
		switch {
		case e.Kind == tree.File && !mayHoldLoose, IsSkipped(e.Name), isSkill && e == skill, isPruned(l):
		case e.Kind == tree.Dir:
			w.descend(project, l.Path(), honourIgnores)
		case e.Kind == tree.Link:
			w.follow(&here, l, honourIgnores)
		case isLoose(l):
			here.Loose = append(here.Loose, l)
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.found.merge(&here)
}

func (w *walker) descend(project *Project, dir string, honourIgnores bool) {
	select {
	case w.helpers <- struct{}{}:
		w.running.Go(func() {
			w.visit(project, dir, honourIgnores)
			<-w.helpers
		})
	default:
		w.visit(project, dir, honourIgnores)
	}
}

func (w *walker) follow(here *Found, link Location, honourIgnores bool) {
	target, err := link.Project.Follow(link.Path())
	if w.standsForSkill(link, target) {
		here.Links = append(here.Links, link)
	} else {
		here.OtherLinks = append(here.OtherLinks, link)
	}
	if err != nil || target.Kind != tree.Dir {
		return
	}
	isPruned := link.Project.Prunes(target.Path, true)
	isAboveStart := tree.Within(target.Path, w.start)
	isReachedAnyway := tree.Within(w.start, target.Path) && !isPruned
	if !isAboveStart && !isReachedAnyway && w.enterOnce(target.Path) {
		w.descend(link.Project, target.Path, honourIgnores && !isPruned)
	}
}

// standsForSkill reports whether a link is where a skill or a skills folder would be, or leads to a skill.
func (f *Finder) standsForSkill(link Location, target tree.Target) bool {
	inRoot := isRootName(link.Name) || isRootName(filepath.Base(link.Dir))
	switch target.Kind {
	case tree.Missing:
		return inRoot
	case tree.Dir:
		return inRoot || f.FS.Peek(target.Path, FileName) != tree.Missing
	}
	return false
}

func (w *walker) enterOnce(dir string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	entered := w.entered[dir]
	w.entered[dir] = true
	return !entered
}
