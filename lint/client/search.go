package client

import (
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/lint/tree"
)

// SharedRoot is the skills folder that belongs to no one client.
const SharedRoot = ".agents/skills"

// Reach is the folders in which a client looks for its project roots.
type Reach uint8

// The reaches. Outside a repository the first two are the working folder alone.
const (
	// UpToRepository is the working folder and each above it, up to the repository's root.
	UpToRepository Reach = iota
	RepositoryRoot
	// Upward is UpToRepository that outside a repository goes on to the top of the disk.
	Upward
	WorkingFolder
)

// Folders returns those within reach on a machine, nearest first.
func (r Reach) Folders(m *Machine) []string {
	switch {
	case r == RepositoryRoot:
		return []string{m.Project()}
	case r == WorkingFolder, r == UpToRepository && m.Repository == "":
		return []string{m.WorkDir}
	}
	return slices.Collect(tree.Upward(m.WorkDir, m.Repository))
}

// Search is where and how a client looks for skills.
type Search struct {
	// ProjectRoots and UserRoots are the folders it scans, strongest first.
	ProjectRoots, UserRoots []string
	// Moves are the environment variables that move its user roots and settings, strongest first.
	Moves []Move
	// OwnRoots are roots that mark a skill as meant for this client.
	OwnRoots []string
	// PluginFolder holds the manifest of its plugins.
	PluginFolder string
	// DropsPluginLinks is set when it leaves out symbolic links as it installs a plugin.
	DropsPluginLinks bool
	// CommandsFolder, beside its skills folder, holds commands that share one set of names with skills.
	CommandsFolder string
	// MaxDepth is how far below a root a skill may be, or zero for no limit.
	MaxDepth int
	// Reach is where it looks for its project roots.
	Reach Reach
	// OwnRootsStay is set when it looks for its own roots in the working folder alone, whatever its reach.
	OwnRootsStay bool
	// NeedsTrust is set when it ignores the project roots until the user trusts the folder.
	NeedsTrust       bool
	UserBeatsProject bool
	// PicksAnyDuplicate is set when it is chance which skill of one name it keeps.
	PicksAnyDuplicate bool
	// NamesByFolder is set when it calls a skill by its folder, whatever its `name`.
	NamesByFolder bool
	// PrefixesPlugins is set when it calls a plugin's skill plugin:name.
	PrefixesPlugins bool
	// KeepsDuplicates is set when it lists every skill of one name.
	KeepsDuplicates bool
	// LoadsNested is set when it finds a skill inside another.
	LoadsNested bool
	// EntersDotFolders is set when it looks into folders whose name starts with a dot.
	EntersDotFolders bool
	// StopsAtDotFolders is set when such a folder may be a skill, and is not searched further.
	StopsAtDotFolders bool
	// OwnRootsSkipDots is set when it enters none in its own roots.
	OwnRootsSkipDots bool
	// ConfinesProjectLinks is set when a link in a project root may not lead out of that root.
	ConfinesProjectLinks bool
	// SkipsLinkedFile is set when a SKILL.md that is a symbolic link is not loaded.
	SkipsLinkedFile bool
	// SkipsLinkedFolder is set when a skill's folder that is a symbolic link is not entered.
	SkipsLinkedFolder bool
	// RootSkillHidesOthers is set when a SKILL.md in a root ends the search of that root.
	RootSkillHidesOthers bool
	// IgnoresRootSkill is set when a SKILL.md in a root is not loaded.
	IgnoresRootSkill bool
	// OtherFileNames is set when any .md file stands in for a missing SKILL.md.
	OtherFileNames bool
	// LowerCaseFile is set when skill.md does.
	LowerCaseFile bool
}

// LooksAsDeepAs reports whether it finds a skill that is so many levels below a root.
func (s Search) LooksAsDeepAs(depth int) bool { return s.MaxDepth == 0 || depth <= s.MaxDepth }

// takesFile reports whether a file of this name makes a folder a skill.
func (s Search) takesFile(name string) bool {
	switch {
	case name == "SKILL.md":
		return true
	case s.OtherFileNames:
		return strings.HasSuffix(name, ".md")
	}
	return s.LowerCaseFile && name == "skill.md"
}

// Roots returns the shared skills folder and each client's own, sorted, such as .claude/skills.
var Roots = sync.OnceValue(func() []string {
	roots := []string{SharedRoot}
	for _, c := range All {
		roots = append(roots, c.OwnRoots...)
	}
	slices.Sort(roots)
	return slices.Compact(roots)
})

// IsPluginFolder reports whether a folder of this name holds some client's plugin manifest.
func IsPluginFolder(name string) bool {
	return All.Any(func(c *Client) bool { return c.PluginFolder == name })
}
