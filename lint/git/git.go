// Package git asks the git program how it sees a repository. Each question is put once, and only
// when a finding turns on the answer. Where git is missing or refuses, the files count as they stand.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skilllint/skilllint/lint/tree"
)

// Repository is one working tree. It is safe for concurrent use.
type Repository struct {
	root     string
	settings func() Settings
	index    func() *index
	writing  sync.Mutex
	refusal  atomic.Pointer[error]
	lineEnds tree.Memo[map[string]lineEnds]
}

// Open returns the repository whose working tree starts at root. It runs nothing yet.
func Open(root string) *Repository {
	r := &Repository{root: root}
	r.settings, r.index = sync.OnceValue(r.readSettings), sync.OnceValue(r.readIndex)
	return r
}

// Error is a command that git refused.
type Error struct {
	Command string
	// Message is the first line of what git said, which is empty when its exit code is the whole answer.
	Message string
}

func (e *Error) Error() string { return "git " + e.Command + ": " + e.Message }

func (r *Repository) run(args ...string) (string, error) { return r.runOn("", args...) }

func (r *Repository) runOn(input string, args ...string) (string, error) {
	// A file monitor is a program that the repository's own settings can name.
	options := []string{"-c", "core.fsmonitor=false", "-C", r.root}
	command := exec.CommandContext(context.Background(), "git", append(options, args...)...)
	command.Env = r.environment()
	if input != "" {
		command.Stdin = strings.NewReader(input)
	}
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if _, refused := errors.AsType[*exec.ExitError](err); refused {
		first, _, _ := strings.Cut(stderr.String(), "\n")
		return "", &Error{args[0], strings.TrimPrefix(first, "fatal: ")}
	}
	if err != nil {
		return "", fmt.Errorf("git cannot be run: %w", err)
	}
	return string(out), nil
}

// hookVariables are set for a hook, and speak of the repository in which it starts.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}

func (r *Repository) environment() []string {
	variables := os.Environ()
	if r.root != tree.WorkDir() {
		variables = slices.DeleteFunc(variables, func(variable string) bool {
			name, _, _ := strings.Cut(variable, "=")
			return slices.Contains(hookVariables, name)
		})
	}
	// A question must not write the index, or fetch what a partial clone lacks.
	return append(variables, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1")
}

// records splits the output of a command that was given -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
