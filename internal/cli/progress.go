package cli

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skilllint/skilllint/internal/phrase"
)

// A run that is over within progressDelay shows no progress at all.
const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// progress is a line on standard error that is redrawn, and wiped at the end.
type progress struct {
	done, total atomic.Int64
	// stop wipes the line. It may be called more than once.
	stop func()
}

func (p *progress) expect(skills int) { p.total.Store(int64(skills)) }

func (p *progress) advance() { p.done.Add(1) }

func (p *progress) line() string {
	done, total := int(p.done.Load()), int(p.total.Load())
	if total == 0 {
		return "Looking for skills"
	}
	return "Checked " + phrase.Thousands(done) + " of " + phrase.Plural(total, "skill")
}

func (s *session) startProgress() *progress {
	p := &progress{stop: func() {}}
	s.Progress = p.advance
	if !isTerminal(s.Err) {
		return p
	}
	stopping := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait, line := progressDelay, ""; ; wait = progressInterval {
			select {
			case <-stopping:
				if line != "" {
					fmt.Fprintf(s.Err, "\r%*s\r", len(line), "")
				}
				return
			case <-time.After(wait):
			}
			line = p.line()
			fmt.Fprint(s.Err, "\r", line)
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopping)
		drawing.Wait()
	})
	return p
}
