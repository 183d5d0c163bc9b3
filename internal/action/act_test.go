//go:build act

// Package action_test runs the real action.yml under act (https://nektosact.com), with no Docker and no network:
//
//	go test -tags act -exec 'unshare --map-root-user --net' ./internal/action
package action_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skilllint/skilllint/lint/linttest"
)

func TestUnderAct(t *testing.T) {
	interfaces, err := net.Interfaces()
	linttest.Must(t, err)
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 {
			t.Fatalf("%s is up; run this test in a network namespace of its own, as its package comment shows", device.Name)
		}
	}
	output(t, "ip", "link", "set", "lo", "up")

	root, err := filepath.Abs("../..")
	linttest.Must(t, err)
	binary := filepath.Join(t.TempDir(), "skilllint")
	output(t, "go", "build", "-buildvcs=false", "-o", binary, root)
	modules := output(t, "go", "env", "GOMODCACHE")

	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(root, "testdata", "action"), RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			releases := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(env.WorkDir, "server"))))
			env.Defer(releases.Close)
			env.Vars = append(env.Vars,
				"REPOSITORY="+root, "BINARY="+binary, "SERVER="+releases.URL, "MODULES="+modules, "HOME="+env.WorkDir,
				"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com")
			return nil
		},
	})
}

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return strings.TrimSpace(string(out))
}
