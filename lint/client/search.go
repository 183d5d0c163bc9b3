package client

import (
	"slices"
	"strings"
	"sync"
)

// SharedRoot is the skills folder that belongs to no one client.
const SharedRoot = ".agents/skills"

// Search is where and how a client looks for skills.
type Search struct {
	// ProjectRoots and UserRoots are the folders it scans, strongest first.
	ProjectRoots, UserRoots []string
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
	// StaysInWorkingFolder is set when it ignores the project roots of parent folders.
	StaysInWorkingFolder bool
	UserBeatsProject     bool
	// KeepsDuplicates is set when it lists every skill of one name.
	KeepsDuplicates bool
	// LoadsNested is set when it finds a skill inside another.
	LoadsNested bool
	// EntersDotFolders is set when it looks into folders whose name starts with a dot.
	EntersDotFolders bool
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
