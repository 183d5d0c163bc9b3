//go:build unix

package agent

import (
	"syscall"

	"github.com/mitchellh/go-ps"
)

// ownGroup gives the client a session of its own, away from the terminal and its Ctrl-C.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func killGroup(leader int) { _ = syscall.Kill(-leader, syscall.SIGKILL) }

// killTree ends a client and all that it has started, which includes commands in groups of their own.
func killTree(leader int) error {
	// Once stopped it makes no further request, and its children can still be told by their parent.
	_ = syscall.Kill(-leader, syscall.SIGSTOP)
	children := childrenByParent()
	for pending := []int{leader}; len(pending) > 0; {
		process := pending[0]
		pending = append(pending[1:], children[process]...)
		killGroup(process)
		_ = syscall.Kill(process, syscall.SIGKILL)
	}
	return nil
}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	processes, _ := ps.Processes() // without the list, the group is still ended
	for _, process := range processes {
		children[process.PPid()] = append(children[process.PPid()], process.Pid())
	}
	return children
}
