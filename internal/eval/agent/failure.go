package agent

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/secret"
)

var (
	errActivated = errors.New("the skill was activated")
	errNotLoaded = errors.New("the client did not load the copy of the skill that is under test")
	errTimeout   = errors.New("timed out")
)

const (
	// patience is how long a client may go on retrying. Left alone, some take four minutes to give up.
	patience = 10 * time.Second
	// maxReason is in characters.
	maxReason = 300
)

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

var refusal = search.Pattern("(?i)" + strings.Join(refusals, "|"))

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

// failureOf returns nil only for a run that activated the skill when that was the question, or came to a clean end.
func (r *run) failureOf(stopped error, exit *os.ProcessState) error {
	timedOut := errors.Is(stopped, errTimeout)
	// A client may hang after its last event, and is then ended with no fault of the run.
	exitedBadly := !timedOut && !exit.Success()
	switch {
	case errors.Is(stopped, errActivated):
		return nil
	case stopped != nil && !timedOut:
		return stopped
	case r.failure != nil:
		return r.failure
	case timedOut && !r.ended && r.lastRetry != nil:
		return fmt.Errorf("%w after %v: %w", errTimeout, r.Timeout, r.lastRetry)
	case timedOut && !r.ended:
		return fmt.Errorf("%w after %v", errTimeout, r.Timeout)
	case !r.ended, exitedBadly:
		return r.endedBadly(exit)
	case r.notLoaded && !r.Activated:
		return errNotLoaded
	}
	return nil
}
