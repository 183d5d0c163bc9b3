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
			if line = "Looking for skills"; p.total.Load() > 0 {
				line = fmt.Sprintf("Checked %s of %s", phrase.Thousands(int(p.done.Load())), phrase.Plural(int(p.total.Load()), "skill"))
			}
			fmt.Fprint(s.Err, "\r", line)
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopping)
		drawing.Wait()
	})
	return p
}
