package discover

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/tree"
)

// MissKind is a family of reasons for which a client does not find a skill.
type MissKind string

// The kinds.
const (
	TooDeep    MissKind = "too deep"
	WrongPlace MissKind = "misplaced"
	WrongName  MissKind = "misnamed"
	// Elsewhere is a good place, but not for this client.
	Elsewhere MissKind = "not installed"
)

// Miss is why a client does not find a skill, and what to do about it.
type Miss struct {
	Kind           MissKind
	Reason, Remedy string
}

var (
	linkedFile   = &Miss{WrongPlace, "its SKILL.md is a symbolic link", "link the whole folder instead"}
	linkedFolder = &Miss{WrongPlace, "its folder is a symbolic link", "copy the folder instead"}
	leavingLink  = &Miss{WrongPlace, "its folder is a link that leaves the skills folder", "copy the folder instead"}
	danglingLink = &Miss{WrongPlace, "it is a link that leads nowhere", "point it at the skill's folder"}
	dotFolder    = &Miss{WrongName, "it is in a folder whose name starts with a dot", "rename the folder"}
	looseFile    = &Miss{WrongName, "a skill is a folder with a SKILL.md, and not a file", "move it to SKILL.md in a folder of that name"}
	noSkillFile  = &Miss{WrongName, "the folder has no SKILL.md", "give its main file that name"}
	nested       = &Miss{WrongPlace, "it is inside another skill", "move it beside that one"}
	rootSkill    = &Miss{WrongPlace, "it is not in a folder of its own", "give it one"}
	belowRoot    = &Miss{WrongPlace, "the SKILL.md in the root of its skills folder hides it", "give that one a folder of its own"}
)

func firstMiss(misses ...*Miss) *Miss { return cmp.Or(misses...) }

// Unread is the miss of a skill outside the client's folders.
func Unread(c *client.Client) *Miss {
	return &Miss{Kind: Elsewhere, Reason: "it is not in a folder that " + c.Name + " reads"}
}

// missAtRoot judges a SKILL.md that is so many levels below a root. A plugin may name a single skill as a root.
func missAtRoot(c *client.Client, root Root, depth int) *Miss {
	if depth == 0 && c.IgnoresRootSkill && root.Plugin == nil {
		return rootSkill
	}
	return nil
}

// missInside judges whatever is below such a SKILL.md.
func missInside(c *client.Client, root Root, depth int) *Miss {
	isRoot := depth == 0 && root.Plugin == nil
	switch {
	case isRoot && c.RootSkillHidesOthers:
		return belowRoot
	case !isRoot && !c.LoadsNested:
		return nested
	}
	return nil
}

// missEntering judges a folder that is so many levels below a root.
func missEntering(c *client.Client, root Root, folder string, kind tree.Kind, depth int) *Miss {
	isDot := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	skipsDots := !c.EntersDotFolders
	if c.OwnRootsSkipDots {
		// Wherever a variable has moved its own roots, they are not those of another client.
		known, owner := clientRoot(root.Dir)
		skipsDots = known == "" || owner == c
	}
	switch {
	case !c.LooksAsDeepAs(depth):
		remedy := "move or link its folder directly into the skills folder"
		return &Miss{TooDeep, "it is deeper below its skills folder than the client looks", remedy}
	case isDot(folder) && skipsDots, depth > 1 && isDot(filepath.Dir(folder)) && c.StopsAtDotFolders:
		return dotFolder
	case kind == tree.Link && c.SkipsLinkedFolder:
		return linkedFolder
	}
	return nil
}

// Miss says why a client does not find the skill folder dir where it stands, or returns nil.
// It judges only a skill in or beside one of that client's roots: any other has yet to be installed.
func (f *Finder) Miss(c *client.Client, place *Place, dir string) *Miss {
	if len(place.Plugins) > 0 || c.IsInstaller {
		return nil
	}
	if place.Root == "" {
		return Misplaced(dir)
	}
	isThisRoot := func(name string) bool { return strings.HasSuffix(filepath.ToSlash(place.Root), "/"+name) }
	if !slices.ContainsFunc(slices.Concat(c.ProjectRoots, c.UserRoots), isThisRoot) {
		return nil
	}
	root := Root{Dir: place.Root}
	if dir == root.Dir {
		return missAtRoot(c, root, 0)
	}
	if link := tree.Join(root.Dir, filepath.Base(dir)); link != dir && f.FS.Follow(link).Path == dir {
		return missEntering(c, root, link, tree.Link, 1)
	}
	var miss *Miss
	above := root.Dir
	for depth, name := range strings.Split(tree.Relative(root.Dir, dir), "/") {
		if f.FS.Peek(above, FileName) != tree.Missing {
			miss = firstMiss(miss, missInside(c, root, depth))
		}
		above = tree.Join(above, name)
		miss = firstMiss(miss, missEntering(c, root, above, tree.Dir, depth+1))
	}
	return miss
}

// Misplaced returns the miss of a skill folder that is near a folder that clients scan, and not in it.
func Misplaced(dir string) *Miss {
	parent := filepath.Dir(dir)
	above := filepath.Dir(parent)
	if root, _ := clientRoot(dir); root != "" {
		return nil
	}
	if name := filepath.Base(above); client.IsPluginFolder(name) {
		return &Miss{WrongPlace, "a plugin's skills are not looked for inside " + name, "move them to skills/ beside it"}
	}
	if root, ok := rootIn(parent); ok {
		return &Miss{WrongPlace, "no client looks directly in " + path.Dir(root), "move the folder to " + root}
	}
	name := filepath.Base(parent)
	if root, ok := rootIn(above); ok && name != "skills" && ResemblesRootName(name) {
		return &Miss{WrongPlace, fmt.Sprintf("no client looks in %s/%s", filepath.Base(above), name), "the folder is " + root}
	}
	return nil
}

// rootIn returns the skills folder that clients look for in dir, such as .claude/skills for a folder named .claude.
func rootIn(dir string) (string, bool) {
	dir = filepath.ToSlash(dir)
	for _, root := range client.Roots() {
		home, isSkills := strings.CutSuffix(root, "/skills")
		above, endsInHome := strings.CutSuffix(dir, home)
		if isSkills && endsInHome && strings.HasSuffix(above, "/") {
			return root, true
		}
	}
	return "", false
}

// ResemblesRootName is true of skills, skill, Skills and the like.
func ResemblesRootName(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), "skill") && len(name) <= len("skills")
}
