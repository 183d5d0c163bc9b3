//go:build record && linux

package client_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/skilllint/skilllint/lint/linttest"
)

// sandbox is a fresh home and project, and a model that notes what it is sent.
type sandbox struct {
	t                       *testing.T
	home, project, modelURL string
	env                     []string
	// inHome says where the client looks for what is by default at a path from the home folder.
	inHome   func(relative string) string
	mutex    sync.Mutex
	requests []any
}

func newSandbox(t *testing.T, cache string) *sandbox {
	box := &sandbox{t: t, home: t.TempDir(), project: t.TempDir()}
	box.inHome = func(relative string) string { return filepath.Join(box.home, relative) }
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

// configure adds settings to those that a file in the home folder has.
func (box *sandbox) configure(relative, text string) {
	file := box.inHome(relative)
	switch existing, err := os.ReadFile(file); {
	case err != nil:
	case filepath.Ext(file) == ".toml":
		text += string(existing)
	default:
		both, err := json.Marshal(merge(decode[any](box.t, string(existing)), decode[any](box.t, text)))
		linttest.Must(box.t, err)
		text = string(both)
	}
	box.write(file, text)
}

func merge(base, added any) any {
	into, isMap := base.(map[string]any)
	if !isMap {
		return added
	}
	for key, value := range added.(map[string]any) {
		into[key] = merge(into[key], value)
	}
	return into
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
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return endGroup(command) }
	return command
}

// endGroup ends a client with its children, which would otherwise go on writing to the sandbox.
func endGroup(command *exec.Cmd) error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }

// converse sends a server each line in turn, and waits for a line of its output that has the marker given with it.
// It returns the last of those.
func (box *sandbox) converse(argv []string, turns ...turn) (reply string) {
	server := box.command(argv...)
	in, err := server.StdinPipe()
	linttest.Must(box.t, err)
	out, err := server.StdoutPipe()
	linttest.Must(box.t, err)
	linttest.Must(box.t, server.Start())
	defer func() { _, _ = endGroup(server), server.Wait() }()
	replies := bufio.NewReader(out)
	for _, turn := range turns {
		fmt.Fprintln(in, turn.request)
		for reply = ""; !strings.Contains(reply, turn.marker); {
			reply, err = replies.ReadString('\n')
			linttest.Must(box.t, err)
		}
	}
	return reply
}

type turn struct{ request, marker string }

// call is a JSON-RPC request, whose reply is known by its id.
func call(method, params string) turn {
	id := fmt.Sprintf(`"id":%q`, method)
	return turn{fmt.Sprintf(`{"jsonrpc":"2.0",%s,"method":%q,"params":%s}`, id, method, params), id}
}

// run returns standard output, and ignores the exit status, since the mock model makes most clients fail.
// Output goes to a file because some clients exit before a pipe has drained.
func (box *sandbox) run(input string, argv ...string) string {
	out, err := os.Create(filepath.Join(box.t.TempDir(), "out"))
	linttest.Must(box.t, err)
	command := box.command(argv...)
	command.Stdin, command.Stdout = strings.NewReader(input), out
	linttest.Must(box.t, command.Start())
	_, _, _ = command.Wait(), endGroup(command), out.Close()
	return box.read(out.Name())
}

// prompt returns what follows a marker in the text that the model was sent.
func (box *sandbox) prompt(marker string) string {
	rest, ok := box.sent(marker)
	if !ok {
		box.t.Fatalf("the model was never sent %q", marker)
	}
	return rest
}

func (box *sandbox) sent(marker string) (rest string, ok bool) {
	box.mutex.Lock()
	defer box.mutex.Unlock()
	for pending := slices.Clone(box.requests); len(pending) > 0; pending = pending[1:] {
		switch value := pending[0].(type) {
		case string:
			if _, rest, ok := strings.Cut(value, marker); ok {
				return rest, true
			}
		case []any:
			pending = append(pending, value...)
		case map[string]any:
			for _, inner := range value {
				pending = append(pending, inner)
			}
		}
	}
	return "", false
}

func decode[T any](t *testing.T, text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%.2000s", err, text)
	}
	return value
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
