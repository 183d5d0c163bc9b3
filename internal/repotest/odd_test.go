//go:build linux

package repotest

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skilllint/skilllint/lint/linttest"
)

// What one command may take on any input. Time is CPU time, which other work on the machine changes least.
const (
	mostTime      = 2 * time.Second
	mostMegabytes = 256
)

var (
	commandsOnTrees = map[string]string{
		"lint": ".", "json": "--format json .", "fix": "--diff --unsafe-fixes .", "tokens": "tokens .", "clients": "clients .",
	}
	commandsOnSkills   = map[string]string{"split": "split --diff skills/invoices", "pack": "pack --output .git/out.zip skills/invoices"}
	commandsOnArchives = map[string]string{
		"lint": "odd.zip", "json": "--format json odd.zip", "tokens": "tokens odd.zip", "clients": "clients odd.zip",
	}
)

// BenchmarkOddInput runs the program on each odd input, and fails where it crashes or takes too much. Use -benchtime 1x.
func BenchmarkOddInput(b *testing.B) {
	program := filepath.Join(b.TempDir(), "skilllint")
	linttest.Must(b, exec.CommandContext(b.Context(), "go", "build", "-o", program, module).Run())
	runAll := func(b *testing.B, root string, commands map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(commands)) {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					measure(b, program, root, strings.Fields(commands[name]))
				}
			})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(oddTrees)) {
		b.Run(name, func(b *testing.B) {
			root := linttest.Repository(b, oddTrees[name])
			runAll(b, root, commandsOnTrees)
			runAll(b, root, commandsOnSkills)
		})
	}
	for _, name := range slices.Sorted(maps.Keys(oddArchives)) {
		b.Run(name, func(b *testing.B) {
			root := b.TempDir()
			linttest.Must(b, os.WriteFile(filepath.Join(root, "odd.zip"), oddArchives[name](b), 0o666))
			runAll(b, root, commandsOnArchives)
		})
	}
}

func measure(b *testing.B, program, dir string, arguments []string) {
	// A child's peak memory starts from its parent's, so that is brought down first.
	debug.FreeOSMemory()
	linttest.Must(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))

	ctx, cancel := context.WithTimeout(b.Context(), 5*mostTime)
	defer cancel()
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir, command.Stderr = dir, &complaints
	err := command.Run()
	if _, hasRun := errors.AsType[*exec.ExitError](err); !hasRun {
		linttest.Must(b, err)
	}
	state := command.ProcessState
	spent, megabytes := state.UserTime()+state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss>>10
	b.ReportMetric(spent.Seconds(), "cpu-s")
	b.ReportMetric(float64(megabytes), "peak-MB")
	b.ReportMetric(float64(state.ExitCode()), "status") // 2 shows that the input was refused
	if !state.Exited() || strings.Contains(complaints.String(), "goroutine ") {
		b.Errorf("%v: %.500s", state, complaints.String())
	}
	if spent > mostTime || megabytes > mostMegabytes {
		b.Errorf("it took %.1f s and %d MB", spent.Seconds(), megabytes)
	}
}
