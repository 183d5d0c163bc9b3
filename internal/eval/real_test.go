//go:build record && linux

package eval_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/linttest"
)

var clients = flag.String("clients", "", "the folder in which testdata/clients/package.json is installed")

// TestRealClients runs clients.txtar with each real client, and with -update records the streams for the ordinary tests.
//
// It runs itself again in a network namespace that has only loopback. There each client gets an environment
// made from nothing, a fresh home folder with a rival copy of the skill, and a scripted model.
func TestRealClients(t *testing.T) {
	if !filepath.IsAbs(*clients) {
		t.Skip("-clients needs the absolute path of a folder; see docs/evals.md")
	}
	if os.Getenv(isolatedVariable) == "" {
		args := []string{"--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh", os.Args[0]}
		args = append(args, "-test.parallel=1", "-test.run="+flag.Lookup("test.run").Value.String())
		args = append(args, "-clients", *clients, "-update="+strconv.FormatBool(*linttest.Update))
		again := exec.CommandContext(t.Context(), "unshare", args...)
		again.Env = []string{isolatedVariable + "=1", "PATH=" + os.Getenv("PATH")}
		again.Stdout, again.Stderr = os.Stdout, os.Stderr
		linttest.Must(t, again.Run())
		return
	}
	for _, a := range agent.All {
		t.Run(a.Client.ID, func(t *testing.T) {
			capture := t.TempDir()
			if *linttest.Update {
				t.Cleanup(func() { saveRecordings(t, a, capture) })
			}
			runClientScript(t, a, func(env *testscript.Env) { useRealClient(t, env, a, capture) })
		})
	}
}

func useRealClient(t *testing.T, env *testscript.Env, a *agent.Agent, capture string) {
	server := httptest.NewServer(&model{t: t, agent: a, work: env.WorkDir})
	env.Defer(server.Close)
	// Claude Code's sandbox puts sockets there, and a test's own folder has too long a path for them.
	temporary, err := os.MkdirTemp("", "") //nolint:usetesting // as above
	linttest.Must(t, err)
	env.Defer(func() { _ = os.RemoveAll(temporary) })
	env.Setenv("TMPDIR", temporary)
	bin := filepath.Join(*clients, "node_modules", ".bin")
	env.Vars = append(env.Vars, "HANG=15s", "RETRIES=2m", "LANG=C.UTF-8", "DO_NOT_TRACK=1")
	if *linttest.Update {
		env.Vars = append(env.Vars, captureVariable+"="+capture, realVariable+"="+filepath.Join(bin, a.Program))
	} else {
		env.Setenv("PATH", bin+":"+env.Getenv("PATH"))
	}

	users, err := txtar.ParseFile(testdata(t, "users.txtar"))
	linttest.Must(t, err)
	fill := strings.NewReplacer("$URL", server.URL, "$WORK", env.WorkDir)
	home := agent.Files{}
	for _, file := range users.Files {
		name, isItsOwn := strings.CutPrefix(file.Name, a.Client.ID+"/")
		if text := fill.Replace(string(file.Data)); isItsOwn && name == "environment" {
			env.Vars = append(env.Vars, strings.Fields(text)...)
		} else if isItsOwn {
			home[name] = agent.File{Data: []byte(text)}
		}
	}
	for _, root := range a.Client.UserRoots {
		home[root+"/invoices/SKILL.md"] = agent.File{Data: fmt.Appendf(nil, "---\nname: invoices\ndescription: %s\n---\n%[1]s\n", rivalMark)}
	}
	linttest.Must(t, home.Write(env.Getenv("HOME")))
	env.Defer(func() {
		for name, file := range home {
			if now, _ := os.ReadFile(filepath.Join(env.Getenv("HOME"), name)); string(now) != string(file.Data) {
				t.Errorf("the user's %s has changed to:\n%s", name, now)
			}
		}
	})
}

const realVariable = "REAL_CLIENT"

func init() { record = recordClient }

// recordClient runs the real client, and writes down what it prints before passing that on, since it may be stopped at any line.
func recordClient(name, prompt string) {
	// The last run of a scene replaces the others, since an earlier one may have collided and been started again.
	recording, err := os.CreateTemp(os.Getenv(captureVariable), "")
	check(err)
	check(os.Rename(recording.Name(), filepath.Join(os.Getenv(captureVariable), name)))
	command := exec.CommandContext(context.Background(), os.Getenv(realVariable), os.Args[1:]...)
	command.Stdin = strings.NewReader(prompt)
	stdout, _ := command.StdoutPipe()
	stderr, _ := command.StderrPipe()
	check(command.Start())
	var copying sync.WaitGroup
	copying.Go(func() { pass(stdout, os.Stdout, recording, "") })
	copying.Go(func() { pass(stderr, os.Stderr, recording, "stderr: ") })
	copying.Wait()
	_ = command.Wait()
	if usage, err := os.ReadFile(usageFile()); err == nil {
		fmt.Fprintln(recording, "usage:", withoutPlaces(strings.Join(strings.Fields(string(usage)), "")))
	}
	if _, err := os.Stat("out.csv"); err == nil {
		fmt.Fprintln(recording, "wrote: out.csv")
	}
	fmt.Fprintln(recording, "exit:", command.ProcessState.ExitCode())
	os.Exit(command.ProcessState.ExitCode())
}

var (
	// noise is what no adapter reads and takes much room: pieces of messages, the client's own prompt, and stack traces.
	noise = regexp.MustCompile(`^{"type":"(message_update|message_start|turn_end|agent_end|[a-z_.]*_delta)"|"role":"system"|^\s`)
	// prose is a client's own text, such as the description of a skill that it comes with.
	prose = regexp.MustCompile(`"(description|prompt|text|content|output)":"([^"\\]|\\.){200,}"`)
)

// withoutPlaces takes out the paths of this machine.
func withoutPlaces(text string) string {
	project, _ := os.Getwd()
	installed := filepath.Join(os.Getenv(realVariable), "..", "..", "..")
	batch := filepath.Join(project, "..", "..")
	return strings.NewReplacer(project, "$PROJECT", batch, "/batch", os.Getenv("WORK"), "/test", installed, "/clients").Replace(text)
}

func pass(from io.Reader, to, recording io.Writer, prefix string) {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		if line := lines.Text(); line != "" && !noise.MatchString(line) {
			fmt.Fprintln(recording, prefix+prose.ReplaceAllString(withoutPlaces(line), `"$1":"..."`))
		}
		fmt.Fprintln(to, lines.Text())
	}
}

func saveRecordings(t *testing.T, a *agent.Agent, capture string) {
	archive := &txtar.Archive{Comment: fmt.Appendf(nil, "%s %s, as recorded by TestRealClients.\n", a.Client.Name, a.Client.Version)}
	entries, err := os.ReadDir(capture)
	linttest.Must(t, err)
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(capture, entry.Name()))
		linttest.Must(t, err)
		archive.Files = append(archive.Files, txtar.File{Name: entry.Name(), Data: data})
	}
	linttest.Must(t, os.WriteFile(testdata(t, "recorded/"+a.Client.ID+".txtar"), txtar.Format(archive), 0o666))
}
