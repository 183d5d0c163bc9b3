package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/secret"
)

const (
	// patience is how long a client may go on retrying. Left alone, some take four minutes to give up.
	patience = 10 * time.Second
	// maxStream bounds what a run may print, and maxLog how much of its standard error is kept.
	maxStream = 256 << 20
	maxLog    = 4 << 10
	// maxReason is in characters.
	maxReason = 300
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
	if w.written += len(data); w.written > maxStream {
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

var colors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[\d;]*m`) })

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

func (r *run) recovered() { r.lastRetry, r.failure = nil, nil }

// retrying takes a request that failed, and that the client will make again. The status may be zero.
func (r *run) retrying(status int, message string) {
	if r.lastRetry == nil {
		r.failingSince = time.Now()
	}
	r.lastRetry = reason(status, message)
	if errors.Is(r.lastRetry, ErrSignIn) || time.Since(r.failingSince) > patience {
		r.stop(r.lastRetry)
	}
}

// failed takes an error that ends the run, unless the model answers after all.
func (r *run) failed(status int, message string) {
	r.failure = reason(status, message)
	if errors.Is(r.failure, ErrSignIn) {
		r.stop(r.failure)
	}
}

// refusals are what the clients say when they have no credentials, or the provider turns them down.
var refusals = []string{
	`^401\b`, `(status|http|code|error|failure)\W{1,3}401\b`, `unauthori[sz]ed|unauthenticated|authentication`,
	`not logged in|\s/login\b|sign in again`,
	`(invalid|incorrect|no|missing) (x-)?api.key|api.key (is )?(not valid|missing)`, `(must specify|missing|set an auth).*_KEY`,
}

var refusal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + strings.Join(refusals, "|")) })

const (
	statusUnauthorized    = 401
	statusTooManyRequests = 429
)

func reason(status int, message string) error {
	text := cmp.Or(chars.Head(chars.Fold(secret.Mask(message)), maxReason), "the request failed")
	if status != 0 && !strings.Contains(text, fmt.Sprint(status)) {
		text = fmt.Sprintf("HTTP %d: %s", status, text)
	}
	// Some providers turn a key down with 400 or 403.
	looksRefused := status < statusTooManyRequests && refusal().MatchString(message)
	if status == statusUnauthorized || looksRefused {
		return fmt.Errorf("%w: %s", ErrSignIn, text)
	}
	return errors.New(text)
}

// endedBadly explains a run whose stream gives no reason, from its standard error.
func (r *run) endedBadly(exit *os.ProcessState) error {
	lines := strings.Split(strings.TrimSpace(string(r.log)), "\n")
	if i := slices.IndexFunc(lines, refusal().MatchString); i >= 0 {
		return reason(0, lines[i])
	}
	if r.lastRetry != nil {
		return r.lastRetry
	}
	last := strings.Join(lines[max(len(lines)-3, 0):], " ")
	return reason(0, strings.TrimSuffix(fmt.Sprintf("%s ended with no result (%v): %s", r.agent.Program, exit, last), ": "))
}
