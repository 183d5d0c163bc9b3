package cli_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skilllint/skilllint/lint/linttest"
)

const repository = "../.."

var programVariables = []string{
	"GORACE=atexit_sleep_ms=0", "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// TestScripts runs testdata/script against the real binary.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs(repository)
	linttest.Must(t, err)
	bin := build(t)
	t.Run("random changes", func(t *testing.T) { testRandomChanges(t, filepath.Join(bin, "skilllint")) })
	t.Run("released files", func(t *testing.T) { testReleasedFiles(t, filepath.Join(bin, "skilllint")) })
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(root, "testdata", "script"), UpdateScripts: *linttest.Update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "skill": writeSkill, "expand": expand, "await": await, "valid-sarif": validSARIF,
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "PATH="+bin+string(os.PathListSeparator)+env.Getenv("PATH"), "BIN="+bin, "REPOSITORY="+root)
			env.Vars = append(env.Vars, programVariables...)
			return nil
		},
	})
}

// build returns the folder of a fresh binary, which has the race detector and counts coverage if this test does.
func build(t *testing.T) string {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	bin := t.TempDir()
	args := []string{"build", "-buildvcs=false", "-race=" + strconv.FormatBool(race), "-ldflags=-X main.version=v1.2.3", "-o", bin}
	if mode := testing.CoverMode(); mode != "" {
		args = append(args, "-covermode="+mode)
		t.Setenv("GOCOVERDIR", flag.Lookup("test.gocoverdir").Value.String())
	}
	if out, err := exec.CommandContext(t.Context(), "go", append(args, repository)...).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return bin
}

// exits CODE PROGRAM ARGUMENT... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// skill FOLDER LINE... writes a good skill, with these lines added to its body.
func writeSkill(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	name := filepath.Base(dir)
	text := "---\nname: " + name + "\ndescription: Files the " + name + " by month. Use when the user shares one.\n---\n\nSort them by date.\n"
	for _, line := range args[1:] {
		text += linttest.Expand(line) + "\n"
	}
	ts.Check(os.MkdirAll(dir, 0o777))
	ts.Check(os.WriteFile(filepath.Join(dir, "SKILL.md"), []byte(text), 0o666))
}

// expand FILE... writes out the «notation» in files.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(linttest.Expand(ts.ReadFile(name))), 0o666))
	}
}

// await FILE TEXT waits until a program in the background has written TEXT to FILE.
func await(ts *testscript.TestScript, _ bool, args []string) {
	var data []byte
	for deadline := time.Now().Add(time.Minute); !strings.Contains(string(data), args[1]); time.Sleep(10 * time.Millisecond) {
		if data, _ = os.ReadFile(ts.MkAbs(args[0])); time.Now().After(deadline) {
			ts.Fatalf("%s never had %q:\n%s", args[0], args[1], data)
		}
	}
}

// valid-sarif FILE checks a file against the OASIS schema.
func validSARIF(ts *testscript.TestScript, _ bool, args []string) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(ts.Getenv("REPOSITORY"), "testdata", "sarif-schema-2.1.0.json"))
	ts.Check(err)
	log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	ts.Check(schema.Validate(log))
}
