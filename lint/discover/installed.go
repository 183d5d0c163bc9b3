package discover

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/tree"
)

// Installed is a skill in a client's project or user folders.
type Installed struct {
	Location
	// Seen is the path of its SKILL.md as the client reaches it, through any links.
	Seen      string
	InProject bool
	// Missed says why the client does not find it, if it does not.
	Missed string
}

// maxScanDepth ends the scan for clients that have no limit of their own.
const maxScanDepth = 12

// Installed scans the folders that a client scans when started in workDir, strongest first.
// After them come the skills in other clients' folders, as missed.
// Like the client it follows links wherever they lead, since that is how skills get installed.
func (f *Finder) Installed(c *client.Client, workDir, home string) []Installed {
	scan := installScan{Finder: f, client: c, entered: map[string]bool{}}
	scanUser := func(roots []string, missed string) {
		for _, root := range roots {
			if home != "" {
				scan.root(filepath.Join(home, root), false, missed)
			}
		}
	}
	if c.UserBeatsProject {
		scanUser(c.UserRoots, "")
	}
	top := f.Repository(workDir)
	if c.StaysInWorkingFolder {
		top = workDir
	}
	for _, root := range c.ProjectRoots {
		for dir := range tree.Upward(workDir, top) {
			if home == "" || dir != f.FS.Follow(home).Path {
				scan.root(filepath.Join(dir, root), true, "")
			}
		}
	}
	scanUser(c.UserRoots, "")
	project, missed := cmp.Or(f.Repository(workDir), workDir), "it is not in a folder that "+c.Name+" reads"
	for _, other := range client.All {
		for _, root := range other.ProjectRoots {
			scan.root(filepath.Join(project, root), true, missed)
		}
		scanUser(other.UserRoots, missed)
	}
	return scan.skills
}

type installScan struct {
	*Finder
	client    *client.Client
	entered   map[string]bool
	inProject bool
	skills    []Installed
}

func (s *installScan) root(path string, inProject bool, missed string) {
	s.inProject = inProject
	s.visit(path, 0, missed)
}

func (s *installScan) visit(seen string, depth int, missed string) {
	target := s.FS.Follow(seen)
	if target.Kind != tree.Dir || s.entered[target.Path] || depth > maxScanDepth {
		return
	}
	s.entered[target.Path] = true
	if entry, ok := s.skillFile(target.Path); ok {
		s.add(target.Path, seen, entry, missed)
		switch {
		case missed != "":
		case depth == 0 && s.client.RootSkillHidesOthers:
			missed = "the SKILL.md in the root of its skills folder hides it"
		case depth > 0 && !s.client.LoadsNested:
			missed = "it is inside another skill"
		}
	}
	entries, _ := s.FS.List(target.Path)
	for _, e := range entries {
		why := missed
		switch {
		case e.Kind == tree.File || IsSkipped(e.Name):
			continue
		case why != "":
		case depth+1 > s.client.MaxDepth && s.client.MaxDepth > 0:
			why = "it is too deep below its skills folder"
		case strings.HasPrefix(e.Name, ".") && !s.client.EntersDotFolders:
			why = "it is in a folder whose name starts with a dot"
		}
		s.visit(tree.Join(seen, e.Name), depth+1, why)
	}
}

func (s *installScan) add(dir, seen string, entry tree.Entry, missed string) {
	skill := Installed{Location{dir, entry.Name, entry.Kind, s.project(dir)}, tree.Join(seen, entry.Name), s.inProject, missed}
	if target := s.FS.Follow(skill.Path()); entry.Kind == tree.Link && target.Kind == tree.File {
		if s.client.SkipsLinkedFile && missed == "" {
			skill.Missed = "its SKILL.md is a link"
		}
		if filepath.Base(target.Path) == FileName {
			skill.Location = s.At(target.Path)
		}
	}
	if s.client.IgnoresRootSkill && isRootName(filepath.Base(seen)) {
		skill.Missed = "it is not in a folder of its own"
	}
	s.skills = append(s.skills, skill)
}
