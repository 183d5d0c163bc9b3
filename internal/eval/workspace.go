package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/secret"
)

const iterationPrefix = "iteration-"

// iteration is a folder of the workspace that this batch has made.
type iteration struct {
	dir string
	// isFirst is set when the workspace was made for it.
	isFirst bool
}

// newIteration numbers on from the highest that is there.
func newIteration(workspace string) (*iteration, error) {
	entries, err := os.ReadDir(workspace)
	isFirst := err != nil
	if err := os.MkdirAll(workspace, 0o777); err != nil {
		return nil, unwritable(err)
	}
	last := 0
	for _, entry := range entries {
		if suffix, isIteration := strings.CutPrefix(entry.Name(), iterationPrefix); isIteration {
			number, _ := strconv.Atoi(suffix)
			last = max(last, number)
		}
	}
	// Making the folder fails if another batch has just taken the number.
	for number := last + 1; ; number++ {
		dir := filepath.Join(workspace, fmt.Sprint(iterationPrefix, number))
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return &iteration{dir, isFirst}, unwritable(err)
		}
	}
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the workspace cannot be written: %w", err)
}

// finish writes benchmark.json, or takes the folder away again if no run has ended.
func (it *iteration) finish(results *evals.Outputs) error {
	if wasEmpty := os.Remove(it.dir) == nil; wasEmpty {
		if it.isFirst {
			_ = os.Remove(filepath.Dir(it.dir)) // unless another batch is using it
		}
		return nil
	}
	results.Iteration = it.dir
	benchmark := marshal(struct {
		Metadata evals.Batch `json:"metadata"`
		Summary  any         `json:"run_summary"`
	}{results.Batch, results.RunSummary()})
	return unwritable(agent.Files{"benchmark.json": {Data: benchmark}}.Write(it.dir))
}

// record is all that is kept of one attempt.
type record struct {
	agent.Result
	evals.Run
	// verdict is the grader's reply.
	verdict string
}

func (r *record) save(folder string) error {
	files := agent.Files{"answer.md": masked(r.Answer), "transcript.jsonl": masked(string(r.Transcript))}
	if r.Timing != nil {
		files["timing.json"] = agent.File{Data: marshal(r.Timing)}
	}
	if r.Grading != nil {
		files["grading.json"] = agent.File{Data: marshal(r.Grading)}
	}
	if r.Error != "" {
		files["error.txt"] = masked(strings.TrimSpace(r.Error+"\n\n"+r.verdict) + "\n")
	}
	outputs := filepath.Join(folder, "outputs")
	return unwritable(cmp.Or(os.MkdirAll(outputs, 0o777), r.Outputs.Write(outputs), files.Write(folder)))
}

func masked(text string) agent.File { return agent.File{Data: []byte(secret.Mask(text))} }

func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // only plain data gets here
	return out.Bytes()
}
