package agent

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of whatever outlives its own, such as a server that a task
// left in the background. The function that it returns ends them all.
func adoptOrphans() (end func()) {
	// A shell that execs skilllint hands its children over, and those are not ours to end.
	spared := childrenByParent()[os.Getpid()]
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	return func() {
		// Ending one orphan makes orphans of its children.
		for ended := true; ended; {
			ended = false
			for _, child := range childrenByParent()[os.Getpid()] {
				if !slices.Contains(spared, child) && unix.Kill(child, unix.SIGKILL) == nil {
					_, _ = unix.Wait4(child, nil, 0, nil)
					ended = true
				}
			}
		}
	}
}
