package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/tree"
)

// Origin is who has put a skill where a client looks.
type Origin string

// The origins.
const (
	FromProject Origin = "project"
	FromUser    Origin = "user"
	FromPlugin  Origin = "plugin"
)

// Root is a folder that a client scans for skills.
type Root struct {
	Dir    string
	Origin Origin
	Plugin *client.InstalledPlugin
}

// Installed is a skill in or near a client's folders.
type Installed struct {
	Location
	// Seen is the path of its SKILL.md as the client reaches it, through any links.
	Seen string
	Root Root
	// Miss is set when the client does not find it.
	Miss *Miss
}

// maxScanDepth ends the scan for clients that have no limit of their own.
const maxScanDepth = 12

// Machine describes a start in the working folder. home is "" if the user has none.
func (f *Finder) Machine(home string, getenv func(string) string) *client.Machine {
	if home != "" {
		home = f.FS.Follow(home).Path
	}
	return &client.Machine{Files: f.FS, WorkDir: f.WorkDir, Repository: f.Repository(f.WorkDir), Home: home, Getenv: getenv}
}

// Roots returns the folders that a client scans on a machine, strongest first.
func Roots(c *client.Client, m *client.Machine, setup *client.Setup) []Root {
	var project, user, rest []Root
	for _, name := range c.ProjectRoots {
		for _, dir := range projectFolders(c, m, name) {
			project = append(project, Root{Dir: filepath.Join(dir, name), Origin: FromProject})
		}
	}
	for _, name := range c.UserRoots {
		if dir := c.InHome(m, name); dir != "" {
			user = append(user, Root{Dir: dir, Origin: FromUser})
		}
	}
	for _, dir := range setup.ExtraRoots {
		rest = append(rest, Root{Dir: dir, Origin: FromUser})
	}
	for i, plugin := range setup.Plugins {
		for _, dir := range plugin.Roots {
			rest = append(rest, Root{dir, FromPlugin, &setup.Plugins[i]})
		}
	}
	if c.UserBeatsProject {
		return slices.Concat(user, project, rest)
	}
	return slices.Concat(project, user, rest)
}

// projectFolders returns the folders in which a client looks for one of its project roots, nearest first.
func projectFolders(c *client.Client, m *client.Machine, root string) []string {
	dirs := c.Reach.Folders(m)
	if c.OwnRootsStay && slices.Contains(c.OwnRoots, root) {
		dirs = dirs[:1]
	}
	// What is in the home folder is the user's, wherever the client is started.
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == m.Home && slices.Contains(c.UserRoots, root) })
}

// Installed scans a client's roots. After their skills come those in the other clients' folders, as missed.
// Like the client it follows links wherever they lead, since that is how skills get installed.
func (f *Finder) Installed(c *client.Client, m *client.Machine, roots []Root) []Installed {
	scan := installScan{Finder: f, client: c, entered: map[visit]bool{}}
	for _, scan.root = range roots {
		scan.visit(scan.root.Dir, f.FS.Follow(scan.root.Dir), 0, nil)
	}
	unread := Unread(c)
	for _, other := range client.All {
		for _, name := range other.ProjectRoots {
			for _, dir := range client.UpToRepository.Folders(m) {
				scan.root = Root{Dir: filepath.Join(dir, name), Origin: FromProject}
				scan.visitOnce(unread)
			}
		}
		for _, name := range other.UserRoots {
			// A variable may have moved the folder, and left skills behind in the usual one.
			for _, dir := range []string{other.InHome(m, name), filepath.Join(m.Home, name)} {
				if scan.root = (Root{Dir: dir, Origin: FromUser}); filepath.IsAbs(dir) {
					scan.visitOnce(unread)
				}
			}
		}
	}
	// What the client misses in one place it may reach through a link, or as part of a plugin.
	found := map[string]bool{}
	for _, skill := range scan.skills {
		found[skill.Dir] = found[skill.Dir] || skill.Miss == nil
	}
	return slices.DeleteFunc(scan.skills, func(skill Installed) bool { return skill.Miss != nil && found[skill.Dir] })
}

// visit is a folder as the client searches it, or as we do for what the client misses.
type visit struct {
	dir    string
	missed bool
}

type installScan struct {
	*Finder
	client  *client.Client
	root    Root
	entered map[visit]bool
	skills  []Installed
}

// visitOnce scans a root unless the client has been there.
func (s *installScan) visitOnce(miss *Miss) {
	if target := s.FS.Follow(s.root.Dir); !s.entered[visit{dir: target.Path}] {
		s.visit(s.root.Dir, target, 0, miss)
	}
}

func (s *installScan) visit(seen string, target tree.Target, depth int, miss *Miss) {
	isAgain := s.entered[visit{target.Path, miss != nil}]
	if target.Kind != tree.Dir || isAgain || depth > maxScanDepth {
		return
	}
	s.entered[visit{target.Path, miss != nil}] = true
	entry, isSkill := s.skillFile(target.Path)
	if isSkill {
		s.add(target.Path, seen, entry, firstMiss(miss, missAtRoot(s.client, s.root, depth)))
		miss = firstMiss(miss, missInside(s.client, s.root, depth))
	}
	entries, _ := s.FS.List(target.Path)
	for _, e := range entries {
		if e.Kind == tree.File || IsSkipped(e.Name) {
			continue
		}
		child := tree.Target{Path: tree.Join(target.Path, e.Name), Kind: e.Kind}
		if e.Kind == tree.Link {
			child = s.FS.Follow(child.Path)
		}
		s.visit(tree.Join(seen, e.Name), child, depth+1, firstMiss(miss, s.missAt(seen, e, depth+1)))
	}
}

// missAt judges an entry of a folder that the client reaches by this path.
func (s *installScan) missAt(seen string, e tree.Entry, depth int) *Miss {
	folder := tree.Join(seen, e.Name)
	isConfined := e.Kind == tree.Link && s.client.ConfinesProjectLinks && s.root.Origin == FromProject
	if isConfined && !tree.Within(s.FS.Follow(s.root.Dir).Path, s.FS.Follow(folder).Path) {
		return leavingLink
	}
	return missEntering(s.client, s.root, folder, e.Kind, depth)
}

func (s *installScan) add(dir, seen string, entry tree.Entry, miss *Miss) {
	skill := Installed{Location{dir, entry.Name, entry.Kind, s.project(dir)}, tree.Join(seen, entry.Name), s.root, miss}
	if entry.Kind != tree.Link {
		s.skills = append(s.skills, skill)
		return
	}
	if target := s.FS.Follow(skill.Path()); target.Kind == tree.File {
		if s.client.SkipsLinkedFile {
			skill.Miss = firstMiss(miss, linkedFile)
		}
		if filepath.Base(target.Path) == FileName {
			skill.Location = s.At(target.Path)
		}
	}
	s.skills = append(s.skills, skill)
}

// Strays returns what stands in or beside a client's roots under a skill's name, and is no skill to it.
func (f *Finder) Strays(roots []Root, name string) (strays []Installed) {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) {
		return nil
	}
	for _, root := range roots {
		add := func(path string, miss *Miss) { strays = append(strays, Installed{Seen: path, Root: root, Miss: miss}) }
		dir, folder := f.FS.Follow(root.Dir).Path, tree.Join(root.Dir, name)
		target := f.FS.Follow(folder)
		_, isSkill := f.skillFile(target.Path)
		switch {
		case f.FS.Peek(dir, name+".md") != tree.Missing:
			add(folder+".md", looseFile)
		case f.FS.Peek(dir, name) == tree.Link && target.Kind == tree.Missing:
			add(folder, danglingLink)
		case target.Kind == tree.Dir && !isSkill:
			add(folder, noSkillFile)
		}
		for _, beside := range []string{".", "skill", "Skills"} {
			path := filepath.Join(filepath.Dir(root.Dir), beside, name, FileName)
			if miss := Misplaced(filepath.Dir(path)); miss != nil && f.FS.Follow(path).Exists() {
				add(path, miss)
			}
		}
	}
	return strays
}
