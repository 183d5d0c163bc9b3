package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector trades a little memory for far fewer collections. A run's live heap is small, since
// each skill is let go once it is checked, so by default the collector would start every few skills.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The ballast would start a collection at once, so the first is put off until the heap is as large as it then allows.
	const firstPercent, usualPercent = 1500, 100
	debug.SetGCPercent(firstPercent)
	ballast = make([]byte, 28<<20)
	// This runs after that collection.
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}

// ballast is never touched, so it takes no real memory; it only raises the size at which collection starts.
var ballast []byte //nolint:unused // it works by being kept
