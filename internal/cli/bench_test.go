package cli_test

import (
	"cmp"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/cli"
)

// BenchmarkCommands runs each command on the skills in $SKILLLINT_CORPUS, for profiling.
// Token counts are remembered within a process, so only -benchtime 1x is like a real run.
func BenchmarkCommands(b *testing.B) {
	corpus := cmp.Or(os.Getenv("SKILLLINT_CORPUS"), "../../testdata/example")
	for name, args := range map[string]string{
		"text": "", "json": "--format json", "sarif": "--format sarif", "diff": "--diff",
		"clients": "clients", "tokens": "tokens", "catalog": "catalog",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if code := cli.Main("", append(strings.Fields(args), corpus), cli.Streams{Out: io.Discard, Err: io.Discard}); code > 1 {
					b.Fatalf("exit %d", code)
				}
			}
		})
	}
}
