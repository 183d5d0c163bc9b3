package eval_test

import (
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skilllint/skilllint/internal/cli"
	"github.com/skilllint/skilllint/lint/linttest"
)

// instant has a Claude Code that answers at once, and a skill of 8 KB with 20 references of 10 KB.
const instant = `-- bin/claude (executable) --
#!/bin/sh
read -r prompt
case $prompt in
File*) echo '{"message": {"content": [{"type": "tool_use", "name": "Skill", "input": {"skill": "invoices"}}]}}' ;;
Total*) echo total,12 >out.csv ;;
esac
echo '{"type": "result", "result": "[{\"passed\": true, \"evidence\": \"It is there.\"}]"}'
-- invoices/SKILL.md --
---
name: invoices
description: Files invoices by month. Use when the user shares one.
---

«500×Keep every row. »
-- invoices/references/part-«20#».md --
«625×Keep every row. »
-- invoices/evals/eval_queries.json --
[{"query": "File this", "should_trigger": true}, {"query": "Write a poem", "should_trigger": false}]
-- invoices/evals/evals.json --
[{"prompt": "Total the invoices", "assertions": ["There is a total"]}]
`

// BenchmarkOverhead measures a batch of 100 runs, made one at a time. What is over the agent's own time is skilllint's.
func BenchmarkOverhead(b *testing.B) {
	const runs = 100
	root := linttest.Repository(b, instant)
	b.Chdir(root)
	b.Setenv("PATH", filepath.Join(root, "bin"))
	b.Setenv("CLAUDE_CONFIG_DIR", b.TempDir())
	eval := func(b *testing.B, args string) {
		var problems strings.Builder
		args = "eval " + args + " invoices --jobs 1"
		if cli.Main("", strings.Fields(args), cli.Streams{Out: io.Discard, Err: &problems}) != 0 {
			b.Fatal(problems.String())
		}
	}
	for _, c := range []struct {
		name  string
		batch func(*testing.B)
	}{
		{"agent-alone", func(b *testing.B) {
			for range runs {
				linttest.Must(b, exec.CommandContext(b.Context(), "claude").Run())
			}
		}},
		{"triggers", func(b *testing.B) { eval(b, "triggers --runs 50") }},
		{"outputs", func(b *testing.B) { eval(b, "outputs --runs 25") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.batch(b)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(time.Millisecond)/float64(b.N*runs), "ms/run")
		})
	}
}
