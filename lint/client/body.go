package client

import (
	"slices"
	"strings"
	"sync"
)

// Body is what a client does to the body of SKILL.md before the model gets it.
type Body struct {
	// RunsCommands is set when it runs each !`command` as it loads the skill.
	RunsCommands bool
	// ReplacesArguments is set when it puts the user's words in place of $0 to $9.
	ReplacesArguments bool
	// SparesAwk is set when it leaves those alone in awk '{…}'.
	SparesAwk bool
	// Variables are those that it replaces, and VariablePrefix what their names start with.
	Variables      []Variable
	VariablePrefix string
}

// Folder is what a variable stands for.
type Folder uint8

// The folders.
const (
	// OtherFolder is one whose files are not in the repository, or not known to be.
	OtherFolder Folder = iota
	SkillFolder
	// PluginFolder is the root of the plugin. Its variable is set only in a plugin.
	PluginFolder
)

// Variable is a name that a client replaces with a folder.
type Variable struct {
	// Written is the one form that is replaced, such as ${NAME}.
	Written string
	Folder  Folder
}

// Name is the variable without its dollar sign and braces.
func (v Variable) Name() string { return strings.Trim(v.Written, "${}") }

// unmeasuredVariables are documented by clients that are known only from reading.
var unmeasuredVariables = []Variable{{"{baseDir}", SkillFolder}}

// Variables returns every variable that some client replaces.
var Variables = sync.OnceValue(func() []Variable {
	var variables []Variable
	for _, c := range All {
		variables = append(variables, c.Variables...)
	}
	return append(variables, unmeasuredVariables...)
})

// VariableNamed finds a variable by its bare name.
func VariableNamed(name string) (Variable, bool) {
	i := slices.IndexFunc(Variables(), func(v Variable) bool { return v.Name() == name })
	if i < 0 {
		return Variable{}, false
	}
	return Variables()[i], true
}

// Sets reports whether the client replaces a variable.
func (c *Client) Sets(variable Variable) bool { return slices.Contains(c.Variables, variable) }

// VariableFor returns the client's variable for a folder, if it has one.
func (c *Client) VariableFor(folder Folder) (Variable, bool) {
	i := slices.IndexFunc(c.Variables, func(v Variable) bool { return v.Folder == folder })
	if i < 0 {
		return Variable{}, false
	}
	return c.Variables[i], true
}
