package discover

import (
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// IsSkipped reports whether a folder of this name is never entered.
func IsSkipped(name string) bool { return name == ".git" || name == "node_modules" }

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

func (f *Finder) walk(dir string, honourIgnores bool) *walker {
	w := &walker{Finder: f, helpers: make(chan struct{}, 2*runtime.GOMAXPROCS(0)), entered: map[string]bool{}, start: dir}
	project := f.project(dir)
	// A path that is named outright is linted even inside an ignored folder.
	w.visit(project, dir, honourIgnores && !project.Ignores(dir, true))
	w.running.Wait()
	return w
}

func (w *walker) isEmpty() bool {
	return len(w.found.Skills)+len(w.found.Loose)+len(w.found.Links)+len(w.found.Unreadable) == 0
}

func (w *walker) visit(project *Project, dir string, honourIgnores bool) {
	var here Found
	entries, err := w.fs.List(dir)
	if err != nil {
		here.Unreadable = []Location{{filepath.Dir(dir), filepath.Base(dir), tree.Dir, project}}
	}
	if dir != project.Root && w.fs.Kind(dir, ".git") != tree.Missing {
		project = w.project(dir)
	}
	skill, isSkill := w.skillFile(dir)
	if isSkill && (dir == w.start || !honourIgnores || !project.Ignores(tree.Join(dir, skill.Name), false)) {
		here.addSkill(Location{dir, skill.Name, skill.Kind, project})
	}
	here.Manifests = w.manifestsIn(project, dir)
	mayHoldLoose := !isSkill && (isRootName(filepath.Base(dir)) || isRootName(filepath.Base(filepath.Dir(dir))))
	for _, e := range entries {
		l := Location{dir, e.Name, e.Kind, project}
		switch {
		case e.Kind == tree.File && !mayHoldLoose, IsSkipped(e.Name), isSkill && e == skill:
		case honourIgnores && project.Ignores(l.Path(), e.Kind == tree.Dir):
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
	target := tree.Follow(link.Path())
	inRoot := isRootName(link.Name) || isRootName(filepath.Base(link.Dir))
	if target.Kind == tree.Missing && inRoot || target.Kind == tree.Dir && (inRoot || w.fs.Peek(target.Path, FileName) != tree.Missing) {
		here.Links = append(here.Links, link)
	}
	// What lies under the start is reached without the link, and what lies above it is not asked for.
	if target.Kind != tree.Dir || !tree.Within(link.Project.Root, target.Path) || tree.Within(target.Path, w.start) ||
		tree.Within(w.start, target.Path) && !link.Project.Ignores(target.Path, true) {
		return
	}
	w.mutex.Lock()
	entered := w.entered[target.Path]
	w.entered[target.Path] = true
	w.mutex.Unlock()
	if !entered {
		w.descend(link.Project, target.Path, honourIgnores && !link.Project.Ignores(target.Path, true))
	}
}

func isRootName(name string) bool { return name == "skills" || name == "skill" }

func fieldsOf(path string, kind tree.Kind) *frontmatter.Value {
	if kind != tree.File {
		return nil
	}
	raw, _, _ := tree.Read(path)
	return frontmatter.Read(source.Decode(path, raw).Text).Fields
}

func hasSkillFields(fields *frontmatter.Value) bool {
	return fields.Get("name") != nil && fields.Get("description") != nil
}

// meantAsSkill tells a skill.md that is a misspelled skill from a page of documentation about skills.
func meantAsSkill(dir string, entry tree.Entry) bool {
	if isRootName(filepath.Base(filepath.Dir(dir))) || strings.HasPrefix(entry.Name, "SKILL") {
		return true
	}
	fields := fieldsOf(tree.Join(dir, entry.Name), entry.Kind)
	return fields.Get("name") != nil || fields.Get("description") != nil && fields.Get("title") == nil && filepath.Base(dir) != "commands"
}

// isLoose reports whether a Markdown file has a skill's frontmatter, and sits where skills are
// looked for but not as the SKILL.md of a folder.
func isLoose(l Location) bool {
	// An editor may add an extension of its own, as in SKILL.md.txt.
	renamed := strings.HasPrefix(strings.ToUpper(l.Name), "SKILL.") && search.HasAnySuffix(l.Name, ".txt", ".mdx", ".markdown")
	isReadme := strings.EqualFold(l.Name, "README.md") && isRootName(filepath.Base(l.Dir))
	isMisplaced := strings.HasSuffix(l.Name, ".md") && !isReadme && isWhereSkillsGo(l)
	return (renamed || isMisplaced) && hasSkillFields(fieldsOf(l.Path(), l.Kind))
}

// isWhereSkillsGo reports whether a file is in a skills folder that clients scan, or one level below.
func isWhereSkillsGo(l Location) bool {
	root, owner := clientRoot(l.Dir)
	above := filepath.Dir(l.Dir)
	if root == "" {
		return filepath.Base(l.Dir) == "skills" && (above == l.Project.Root || l.Project.HasManifest(above))
	}
	loadsAnyName := owner != nil && owner.OtherFileNames
	return !loadsAnyName && (root == l.Dir || root == above)
}
