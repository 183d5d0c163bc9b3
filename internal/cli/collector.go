package cli

import (
	"os"
	"runtime/debug"
	"time"
)

// tuneCollector trades a little memory for far fewer collections. A run's live heap is small, since
// each skill is let go once it is checked, so by default the collector would start every few skills.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The ballast would set off a collection at once, which is a tenth of a short run. So that waits until such a run is over.
	const shortRun, earlyPercent, usualPercent = 25 * time.Millisecond, 1500, 100
	debug.SetGCPercent(earlyPercent)
	ballast = make([]byte, 28<<20)
	time.AfterFunc(shortRun, func() { debug.SetGCPercent(usualPercent) })
}

// ballast is never touched, so it takes no real memory; it only raises the size at which collection starts.
var ballast []byte //nolint:unused // it works by being kept
