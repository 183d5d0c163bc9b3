//go:build record && linux

package client_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
)

var newest = flag.Bool("newest", false, "ask the newest releases, not the pinned ones")

// modulesVariable carries the clients' folder to the test's second run, and marks that as the one without a network.
const modulesVariable = "SKILLLINT_RECORD_MODULES"

// TestRealClients asks the real clients about every case, and checks the models against the answers.
// With -update it stores them. It needs npm, Node 22.20 or newer, git and iproute2.
//
// It installs the clients, then runs itself again in a network namespace that has only loopback.
// There each client gets an empty environment, a fresh home folder, and a mock model that refuses every request.
func TestRealClients(t *testing.T) {
	if os.Getenv(modulesVariable) == "" {
		runWithoutNetwork(t, install(t))
		return
	}
	linttest.Must(t, exec.CommandContext(t.Context(), "ip", "link", "set", "lo", "up").Run())
	cases := allCases(t)
	for _, c := range client.All {
		t.Run(c.ID, func(t *testing.T) {
			observed := record(t, probes[c.ID], cases)
			if *linttest.Update {
				var lines bytes.Buffer
				for _, o := range observed {
					linttest.Must(t, json.NewEncoder(&lines).Encode(o))
				}
				linttest.Must(t, os.WriteFile(recordingOf(c), lines.Bytes(), 0o666))
			}
			checkAgreement(t, c, cases, observed)
		})
	}
}

func install(t *testing.T) (modules string) {
	manifest, err := os.ReadFile(filepath.Join(testdata, "clients", "package.json"))
	linttest.Must(t, err)
	if *newest {
		manifest = regexp.MustCompile(`"\d[\d.]+"`).ReplaceAll(manifest, []byte(`"latest"`))
	}
	dir := t.TempDir()
	linttest.Must(t, os.WriteFile(filepath.Join(dir, "package.json"), manifest, 0o666))
	npm := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = dir
	if out, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm install: %v\n%s", err, out)
	}
	return filepath.Join(dir, "node_modules")
}

func runWithoutNetwork(t *testing.T, modules string) {
	again := exec.CommandContext(t.Context(), os.Args[0], slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool {
		return strings.HasPrefix(arg, "-test.testlogfile")
	})...)
	again.Env = []string{modulesVariable + "=" + modules, "PATH=" + os.Getenv("PATH")}
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Getuid() != 0 {
		again.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	linttest.Must(t, again.Run())
}

// probe asks one client about the skills in a sandbox.
type probe struct {
	root      string
	batchSize int
	// ask returns an observation by folder name. A skill that it cannot be sure of is left out, and asked about again.
	ask func(box *sandbox, folders []string) map[string]observation
}

// record asks in batches. A skill that is left out may have lost a clash of names, so the rest are
// asked again until a round settles none, and those were skipped. A batch with no answer at all is halved.
func record(t *testing.T, p probe, cases []linttest.Case) []observation {
	byID, cache := map[string]observation{}, t.TempDir()
	var ask func([]linttest.Case)
	ask = func(batch []linttest.Case) {
		box := newSandbox(t, cache)
		var folders []string
		for _, c := range batch {
			box.write(filepath.Join(box.project, p.root, c.Folder, c.File), c.Raw())
			folders = append(folders, c.Folder)
		}
		answers := p.ask(box, folders)
		rest := slices.DeleteFunc(slices.Clone(batch), func(c linttest.Case) bool {
			o, answered := answers[c.Folder]
			o.Case, byID[c.ID] = c.ID, observation{Case: c.ID}
			if answered {
				byID[c.ID] = o
			}
			return answered
		})
		if len(rest) == len(batch) && len(rest) > 1 && answers == nil {
			ask(rest[:len(rest)/2])
			ask(rest[len(rest)/2:])
		} else if len(rest) > 0 && len(rest) < len(batch) {
			ask(rest)
		}
	}
	for batch := range slices.Chunk(cases, p.batchSize) {
		ask(batch)
	}
	observed := make([]observation, len(cases))
	for i, c := range cases {
		observed[i] = byID[c.ID]
	}
	return observed
}

// sandbox is a fresh home and project, and a model that notes what it is sent.
type sandbox struct {
	t                       *testing.T
	home, project, modelURL string
	env                     []string
	mutex                   sync.Mutex
	requests                []any
}

func newSandbox(t *testing.T, cache string) *sandbox {
	box := &sandbox{t: t, home: t.TempDir(), project: t.TempDir()}
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request any
		body, _ := io.ReadAll(r.Body)
		box.mutex.Lock()
		defer box.mutex.Unlock()
		if json.Unmarshal(body, &request) == nil {
			box.requests = append(box.requests, request)
		}
		w.WriteHeader(http.StatusBadRequest)
	}))
	t.Cleanup(model.Close)
	node, err := exec.LookPath("node")
	linttest.Must(t, err)
	box.modelURL = model.URL
	box.env = []string{
		"HOME=" + box.home, "TMPDIR=" + box.home, "XDG_CACHE_HOME=" + cache, "PATH=" + filepath.Dir(node) + ":/usr/bin:/bin",
		"LANG=C.UTF-8", "NO_COLOR=1", "DO_NOT_TRACK=1", "DISABLE_TELEMETRY=1",
	}
	box.run("", "git", "init", "-q")
	return box
}

func (box *sandbox) write(path, text string) {
	linttest.Must(box.t, os.MkdirAll(filepath.Dir(path), 0o777))
	linttest.Must(box.t, os.WriteFile(path, []byte(text), 0o666))
}

func (box *sandbox) read(path string) string {
	data, err := os.ReadFile(path)
	linttest.Must(box.t, err)
	return string(data)
}

// module finds a file of an installed client. Of several builds, the one with the shortest name is the usual one.
func (box *sandbox) module(pattern string) string {
	matches, _ := filepath.Glob(filepath.Join(os.Getenv(modulesVariable), pattern))
	if matches == nil {
		box.t.Fatalf("no installed file matches %s", pattern)
	}
	return slices.MinFunc(matches, func(a, b string) int { return len(a) - len(b) })
}

func (box *sandbox) command(argv ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(box.t.Context(), 3*time.Minute)
	box.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Dir, command.Env = box.project, box.env
	return command
}

// run returns standard output, and ignores the exit status, since the mock model makes most clients fail.
// Output goes to a file because some clients exit before a pipe has drained.
func (box *sandbox) run(input string, argv ...string) string {
	out, err := os.Create(filepath.Join(box.t.TempDir(), "out"))
	linttest.Must(box.t, err)
	command := box.command(argv...)
	command.Stdin, command.Stdout = strings.NewReader(input), out
	linttest.Must(box.t, command.Start())
	_, _ = command.Wait(), out.Close()
	return box.read(out.Name())
}

// prompt returns what follows a marker in the text that the model was sent.
func (box *sandbox) prompt(marker string) string {
	box.mutex.Lock()
	defer box.mutex.Unlock()
	for pending := slices.Clone(box.requests); len(pending) > 0; pending = pending[1:] {
		switch value := pending[0].(type) {
		case string:
			if _, rest, ok := strings.Cut(value, marker); ok {
				return rest
			}
		case []any:
			pending = append(pending, value...)
		case map[string]any:
			for _, inner := range value {
				pending = append(pending, inner)
			}
		}
	}
	box.t.Fatalf("the model was never sent %q", marker)
	return ""
}

// event decodes the first line of JSON that holds marker.
func event[T any](t *testing.T, lines, marker string) (value T) {
	for line := range strings.Lines(lines) {
		if strings.Contains(line, marker) && json.Unmarshal([]byte(line), &value) == nil {
			return value
		}
	}
	t.Fatalf("no %s in:\n%.2000s", marker, lines)
	return value
}
