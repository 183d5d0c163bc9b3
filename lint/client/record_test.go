//go:build record && linux

package client_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
)

var (
	newest    = flag.Bool("newest", false, "ask the newest releases, not the pinned ones")
	installed = flag.String("modules", "", "use the clients in this node_modules `folder`, and install nothing")
	seed      = flag.Uint64("seed", 1, "the seed of the generated mixes")
	mixCount  = flag.Int("mixes", 1000, "how many mixes to generate")
)

// modulesVariable carries the clients' folder to the test's second run, and marks that as the one without a network.
const modulesVariable = "SKILLLINT_RECORD_MODULES"

// TestRealClients asks the real clients about every case, and checks the models against the answers.
// With -update it stores them.
func TestRealClients(t *testing.T) {
	if !isolate(t) {
		return
	}
	cases := allCases(t)
	for _, c := range client.All {
		t.Run(c.ID, func(t *testing.T) {
			observed := record(t, probes[c.ID], cases)
			store(t, recordingOf(c), observed)
			checkAgreement(t, c, cases, observed)
		})
	}
}

// store writes a recording, if -update is given.
func store[T any](t *testing.T, file string, observed []T) {
	if !*linttest.Update {
		return
	}
	var lines bytes.Buffer
	for _, o := range observed {
		linttest.Must(t, json.NewEncoder(&lines).Encode(o))
	}
	linttest.Must(t, os.WriteFile(file, lines.Bytes(), 0o666))
}

// TestFreshMixes asks the real clients about generated skills. Each model has to agree on 99 in 100.
func TestFreshMixes(t *testing.T) {
	if !isolate(t) {
		return
	}
	cases := mixes(*seed, *mixCount)
	for _, c := range client.All {
		t.Run(c.ID, func(t *testing.T) {
			misses := disagreements(t, c, cases, record(t, probes[c.ID], cases))
			for _, id := range slices.Sorted(maps.Keys(misses)) {
				t.Log(misses[id])
			}
			t.Logf("%s agrees on %d of %d", c.ID, len(cases)-len(misses), len(cases))
			if 100*len(misses) > len(cases) {
				t.Fail()
			}
		})
	}
}

// isolate reports whether the clients may be run. It needs npm, Node 24.16 or newer, git and iproute2.
//
// On the first call it installs them, then runs the test again in a network namespace that has only loopback.
// There each client gets an empty environment, a fresh home folder, and a mock model that refuses every request.
func isolate(t *testing.T) bool {
	if os.Getenv(modulesVariable) == "" {
		runWithoutNetwork(t, install(t))
		return false
	}
	linttest.Must(t, exec.CommandContext(t.Context(), "ip", "link", "set", "lo", "up").Run())
	return true
}

func install(t *testing.T) (modules string) {
	if *installed != "" {
		return *installed
	}
	manifest, err := os.ReadFile(filepath.Join(testdata, "clients", "package.json"))
	linttest.Must(t, err)
	if *newest {
		// The overrides are what a client needs to start, so they stay pinned.
		clients, overrides, _ := bytes.Cut(manifest, []byte(`"overrides"`))
		clients = regexp.MustCompile(`"\d[\d.]+"`).ReplaceAll(clients, []byte(`"latest"`))
		manifest = slices.Concat(clients, []byte(`"overrides"`), overrides)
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
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") })
	// The second run is of this test alone, for the clients that -run names after a slash.
	_, clients, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
	again := exec.CommandContext(t.Context(), os.Args[0], append(args, "-test.run=^"+t.Name()+"$/"+clients)...)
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
