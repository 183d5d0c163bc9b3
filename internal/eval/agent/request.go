package agent

import (
	"errors"
	"slices"
	"time"
)

// Mode is what a run may do.
type Mode uint8

// The modes.
const (
	// Trigger may only read, and is stopped once the skill is activated.
	Trigger Mode = iota
	// Work may write in its project, and run commands in the client's sandbox if there is one.
	Work
	// Unconfined may do whatever the user may.
	Unconfined
	// Grade has no tools.
	Grade
)

// Skill is a version of the skill under test.
type Skill struct {
	// Name is the one that the model sees.
	Name, Folder string
	// Declared is the name in the frontmatter.
	Declared string
	// Files is nil for a run that must not have the skill, not even an installed copy.
	Files Files
}

// Names lists all that the skill goes by.
func (s Skill) Names() []string {
	return slices.DeleteFunc([]string{s.Name, s.Folder, s.Declared}, func(name string) bool { return name == "" })
}

// Absent returns the skill for a run that must not have it.
func (s Skill) Absent() Skill {
	s.Files = nil
	return s
}

// Request is one run.
type Request struct {
	Mode          Mode
	Prompt, Model string
	Timeout       time.Duration
	Skill         Skill
	// Inputs are put in the project.
	Inputs Files
	// ShowDescriptions overrides a client that hides them.
	ShowDescriptions bool
}

// Result is what a run did.
type Result struct {
	Activated bool
	// Answer is the agent's last message, and Calls holds each tool that it used, with the arguments.
	Answer   string
	Calls    []string
	Tokens   int
	Duration time.Duration
	// Transcript is the client's stream, and Outputs the files that it made or changed. Only tasks have them.
	Transcript []byte
	Outputs    Files
}

// Errors that every further run would have too.
var (
	ErrSignIn      = errors.New("the sign-in was refused")
	ErrCannotStart = errors.New("the client cannot be started")
)
