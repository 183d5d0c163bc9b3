package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/secret"
)

const (
	// maxStream bounds what a run may print, and maxLog how much of its standard error is kept.
	maxStream = 256 << 20
	maxLog    = 4 << 10
)

// stream is what has been learnt from a client's output.
type stream struct {
	Result
	// ended is set by the event that closes a good run, and failure by one that closes a bad one.
	ended   bool
	failure error
	// activations holds the id of each call that used the skill, where the client gives ids.
	activations []string
	// collided is set when the client could not get at a file that another run was using, and spoke once it prints an event.
	collided, spoke bool
	// notLoaded is set when the client lists its skills, and the copy under test is not among them.
	notLoaded bool

	lastRetry    error
	failingSince time.Time
	log          []byte
}

// lineWriter hands what a client prints to take, a line at a time.
type lineWriter struct {
	run     *run
	take    func(line []byte)
	pending []byte
	written int
}

func (w *lineWriter) Write(data []byte) (int, error) {
	w.written += len(data)
	if w.written > maxStream {
		w.run.stop(fmt.Errorf("the client printed more than %d MiB", maxStream>>20))
		return len(data), nil
	}
	for part := range bytes.Lines(data) {
		w.pending = append(w.pending, part...)
		if bytes.HasSuffix(part, []byte("\n")) {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	w.run.mutex.Lock()
	defer w.run.mutex.Unlock()
	w.take(w.pending)
	w.pending = nil
}

func (r *run) takeEvent(line []byte) {
	if r.isTask() {
		r.Transcript = append(r.Transcript, line...)
	}
	r.spoke = r.spoke || len(line) > 0
	r.agent.read(r, line)
}

var colors = search.Pattern(`\x1b\[[\d;]*m`)

func (r *run) takeLog(line []byte) {
	r.log = append(r.log, secret.Mask(colors().ReplaceAllString(string(line), ""))...)
	r.log = r.log[max(len(r.log)-maxLog, 0):]
	if r.agent.readLog != nil {
		r.agent.readLog(r, line)
	}
}

// decode reads what fits of an event. A line that is not JSON, or a field of another type, is left at its zero value.
func decode[T any](data []byte) (event T) {
	_ = json.Unmarshal(data, &event)
	return event
}

// said takes a whole message. The last one is the answer.
func (r *run) said(text string) {
	r.recovered()
	r.Answer = cmp.Or(text, r.Answer)
}
