package eval_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/internal/cli"
	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/linttest"
)

// TestMain puts skilllint on PATH, and a stand-in in front of each client, so that no test can reach an installed one.
func TestMain(m *testing.M) {
	programs := map[string]func(){
		"skilllint": func() {
			os.Exit(cli.Main("", os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
		},
	}
	for _, a := range agent.All {
		programs[a.Program] = func() { standIn(a) }
	}
	testscript.Main(m, programs)
}

func testdata(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "testdata", "eval", name))
	linttest.Must(t, err)
	return path
}

// TestScripts runs the commands against the recorded streams.
func TestScripts(t *testing.T) {
	scripts, _ := filepath.Glob(testdata(t, "script/*.txtar"))
	runScripts(t, scripts, func(*testscript.Env) {})
}

// TestRecordedClients holds every adapter to the script that TestRealClients recorded.
func TestRecordedClients(t *testing.T) {
	for _, a := range agent.All {
		t.Run(a.Client.ID, func(t *testing.T) {
			t.Parallel()
			runClientScript(t, a, func(env *testscript.Env) { env.Vars = append(env.Vars, "HANG=0.2s", "RETRIES=2s") })
		})
	}
}

func runClientScript(t *testing.T, a *agent.Agent, setup func(*testscript.Env)) {
	runScripts(t, []string{testdata(t, "clients.txtar")}, func(env *testscript.Env) {
		env.Vars = append(env.Vars, "CLIENT="+a.Client.ID, "UNCONFINED="+strconv.FormatBool(a.Confinement == agent.NotConfined))
		setup(env)
	})
}

func runScripts(t *testing.T, scripts []string, setup func(*testscript.Env)) {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts send signals, and make links")
	}
	project, err := txtar.ParseFile(testdata(t, "project.txtar"))
	linttest.Must(t, err)
	testscript.Run(t, testscript.Params{
		Files: scripts, UpdateScripts: *linttest.Update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"ends": ends, "reached": reached, "tidy": tidy},
		Condition: func(condition string) (bool, error) {
			return condition == "real" && os.Getenv(isolatedVariable) != "", nil
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				recordingsVariable+"="+testdata(t, "recorded"), "HOME="+filepath.Join(env.WorkDir, "home"), "GORACE=atexit_sleep_ms=0",
				"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			setup(env)
			return txtar.Write(project, env.WorkDir)
		},
	})
}

// isolatedVariable marks the run of the test that has no network, and real clients.
const isolatedVariable = "SKILLLINT_EVAL_ISOLATED"

// ends CODE ARGUMENT... runs `skilllint eval` with an empty runs.log, and checks its exit code.
func ends(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(runsLog), nil, 0o666))
	got := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("skilllint", append([]string{"eval"}, args[1:]...)...)); failed {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("skilllint eval ended with %d, want %s", got, args[0])
	}
}

// reached TEXT waits until runs.log has it.
func reached(ts *testscript.TestScript, _ bool, args []string) {
	for range time.Minute / pollInterval {
		if strings.Contains(ts.ReadFile(runsLog), args[0]) {
			return
		}
		time.Sleep(pollInterval)
	}
	ts.Fatalf("no run reached %s", args[0])
}

const pollInterval = 10 * time.Millisecond

// tidy checks that the temporary folder is empty and, where there is a /proc, that no process is working in it.
func tidy(ts *testscript.TestScript, _ bool, _ []string) {
	temporary := ts.Getenv("TMPDIR")
	if left, _ := filepath.Glob(filepath.Join(temporary, "*")); left != nil {
		ts.Fatalf("left behind: %v", left)
	}
	processes, _ := filepath.Glob("/proc/*/cwd")
	for _, link := range processes {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, temporary) {
			ts.Fatalf("still running: %s", link)
		}
	}
}
