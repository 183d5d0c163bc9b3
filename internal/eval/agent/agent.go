// Package agent runs the user's installed agent on one prompt, in a project of its own, and reads what it does.
//
// Each client is one value in its own file. docs/evals.md says how the behaviour was measured.
package agent

import (
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
)

// All holds the clients that can be run.
var All = []*Agent{claudeCode, codex, copilot, geminiCLI, openCode, pi}

// Confinement is how far a client can keep a task inside its project.
type Confinement uint8

// The confinements, from the weakest.
const (
	// NotConfined means that even its file tools reach outside.
	NotConfined Confinement = iota
	// ConfinesFiles means that its file tools stay inside, but a command would not.
	ConfinesFiles
	// ConfinesCommands means that it has a sandbox.
	ConfinesCommands
)

// Agent is how to drive one client.
type Agent struct {
	Client      *client.Client
	Program     string
	Confinement Confinement

	// hidesDescriptions is set for a client that can.
	hidesDescriptions func() bool
	// root is where in a project the skill goes.
	root string
	// settings are the paths in a project that can make the client run a command.
	settings []string
	// litter is a folder that the client fills in every project.
	litter string
	// mention is a pattern for a prompt that loads the skill named %s, with no event and no say for the model.
	mention string
	// skillTool activates a skill by name, and readTool reads a file. A client may lack either.
	skillTool, readTool tool
	// prepare fills in the arguments, the environment and the files of a run.
	prepare func(r *run)
	// read takes one line of standard output, and readLog, if set, one of standard error.
	read, readLog func(r *run, line []byte)
	// finish, if set, collects what the client reports outside its stream.
	finish func(r *run)
}

// IDs lists the ids of some agents.
func IDs(agents []*Agent) string {
	ids := make([]string, len(agents))
	for i, a := range agents {
		ids[i] = a.Client.ID
	}
	return strings.Join(ids, ", ")
}

// Choose returns the agent with this id, or for "" the only one that is installed.
func Choose(id string) (*Agent, error) {
	if id != "" {
		i := slices.IndexFunc(All, func(a *Agent) bool { return a.Client.ID == id })
		if i < 0 {
			return nil, fmt.Errorf("eval cannot run the client %q; it runs %s", id, IDs(All))
		}
		return All[i], nil
	}
	installed := slices.DeleteFunc(slices.Clone(All), func(a *Agent) bool { return a.Installed() != nil })
	switch len(installed) {
	case 0:
		return nil, fmt.Errorf("no client is on PATH; install and sign in to one of %s", IDs(All))
	case 1:
		return installed[0], nil
	}
	return nil, fmt.Errorf("several clients are installed; choose one with --client: %s", IDs(installed))
}

// Installed returns an error unless the client is on PATH.
func (a *Agent) Installed() error {
	if _, err := exec.LookPath(a.Program); err != nil {
		return fmt.Errorf("%s is not installed: there is no `%s` on PATH", a.Client.Name, a.Program)
	}
	return nil
}

// HidesDescriptions reports whether the model sees only the names of skills, under the user's settings.
func (a *Agent) HidesDescriptions() bool { return a.hidesDescriptions != nil && a.hidesDescriptions() }

// SkillDir is where a run finds the skill, from its project.
func (a *Agent) SkillDir(skill Skill) string { return path.Join(a.root, skill.Folder) }

// IsSetting reports whether a file at this path in a project would configure the client or git.
func (a *Agent) IsSetting(name string) bool {
	return slices.ContainsFunc(append([]string{".git", a.root}, a.settings...), func(setting string) bool {
		return strings.HasPrefix(strings.ToLower(name)+"/", setting+"/")
	})
}
