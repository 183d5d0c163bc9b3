package agent

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Runner makes runs, each in a temporary folder of its own. It has to be closed.
type Runner struct {
	agent      *Agent
	dir        string
	runs       atomic.Int64
	endOrphans func()
}

// Open returns a runner. Until that is closed, the program must start no other process.
func (a *Agent) Open() (*Runner, error) {
	// Clients report real paths, and on macOS the temporary folder is behind a link.
	temporary, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	if temporary, err = filepath.EvalSymlinks(temporary); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(temporary, "skilllint-")
	if err != nil {
		return nil, err
	}
	return &Runner{agent: a, dir: dir, endOrphans: adoptOrphans()}, nil
}

// Close ends whatever the runs left running, and removes their folders.
func (runner *Runner) Close() error {
	runner.endOrphans()
	return removeAll(runner.dir)
}

// run is a request on its way to a result. An adapter fills in the first half, and reports the stream to the second.
type run struct {
	Request
	agent *Agent
	// dir holds the project, and beside it what the agent is not meant to find.
	dir, project string
	args, env    []string
	// files are written into the project, and private into dir.
	files, private Files

	mutex sync.Mutex
	stop  context.CancelCauseFunc
	stream
}

// maxStarts is how often a run is started, if it collides with another before it has cost anything.
const maxStarts = 3

// Run makes one run. With an error, the result holds what there was so far. It may be called from several goroutines.
func (runner *Runner) Run(ctx context.Context, request Request) (Result, error) {
	for starts := 1; ; starts++ {
		dir := filepath.Join(runner.dir, strconv.FormatInt(runner.runs.Add(1), 10))
		r := &run{Request: request, agent: runner.agent, dir: dir, project: filepath.Join(dir, "project")}
		err := r.perform(ctx)
		if err == nil || !r.collided || r.spoke || starts == maxStarts {
			return r.Result, err
		}
	}
}

func (r *run) perform(ctx context.Context) error {
	defer func() { _ = removeAll(r.dir) }() // Close tries again
	if err := r.stage(); err != nil {
		return fmt.Errorf("%w: %w", ErrCannotStart, err)
	}
	err := r.execute(ctx)
	if !r.isTask() {
		return err
	}
	var unreadable error
	r.Outputs, unreadable = r.outputs()
	return cmp.Or(err, unreadable)
}

func (r *run) isTask() bool   { return r.Mode == Work || r.Mode == Unconfined }
func (r *run) hasSkill() bool { return r.Skill.Files != nil }

// skillDir and skillFile are from the project.
func (r *run) skillDir() string  { return r.agent.SkillDir(r.Skill) }
func (r *run) skillFile() string { return path.Join(r.skillDir(), SkillFile) }

func (r *run) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.project, name)
}

func (r *run) stage() error {
	r.files, r.private = Files{}, Files{}
	maps.Copy(r.files, r.Inputs)
	for name, file := range r.Skill.Files {
		r.files[path.Join(r.skillDir(), name)] = file
	}
	// An empty repository, so that no client looks in the folders above for skills or settings.
	r.files[".git/HEAD"] = File{Data: []byte("ref: refs/heads/main\n")}
	r.files[".git/config"] = File{Data: []byte("[core]\n\trepositoryformatversion = 0\n")}
	for _, folder := range []string{"project/.git/objects", "project/.git/refs", "tmp"} {
		if err := os.MkdirAll(filepath.Join(r.dir, folder), 0o777); err != nil {
			return err
		}
	}
	r.agent.prepare(r)
	if r.Model != "" {
		r.args = append(r.args, "--model", r.Model)
	}
	return cmp.Or(r.files.Write(r.project), r.private.Write(r.dir))
}

// inherited are the variables by which a git hook or an agent around skilllint would reach into the run.
var inherited = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "CLAUDECODE", "COPILOT_ALLOW_ALL"}

func (r *run) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(inherited, name)
	})
	// The client's own temporary files go when the run's folder does.
	tmp := filepath.Join(r.dir, "tmp")
	return slices.Concat(env, r.env, []string{"PWD=" + r.project, "TMPDIR=" + tmp, "TMP=" + tmp, "TEMP=" + tmp})
}

// drainTime is how long to wait for a pipe that something the client started still holds open.
const drainTime = 2 * time.Second

func (r *run) execute(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, r.Timeout, errTimeout)
	defer cancel()
	ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)

	stdout, stderr := &lineWriter{run: r, take: r.takeEvent}, &lineWriter{run: r, take: r.takeLog}
	command := exec.CommandContext(ctx, r.agent.Program, r.args...)
	command.Dir, command.Env = r.project, r.environment()
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(r.Prompt), stdout, stderr
	command.SysProcAttr, command.WaitDelay = ownGroup(), drainTime
	command.Cancel = func() error { return killTree(command.Process.Pid) }

	start := time.Now()
	if err := command.Start(); err != nil {
		return cmp.Or(context.Cause(ctx), fmt.Errorf("%w: %w", ErrCannotStart, err))
	}
	_ = command.Wait() // the state says all that matters
	r.Duration = time.Since(start)
	killGroup(command.Process.Pid)
	stdout.flush()
	stderr.flush()
	if r.agent.finish != nil {
		r.agent.finish(r)
	}
	if err := r.failureOf(context.Cause(ctx), command.ProcessState); err != nil {
		return err
	}
	if r.hasSkill() && r.agent.loadsOutright(r.Prompt, r.Skill) {
		r.Activated = true
	}
	return nil
}
