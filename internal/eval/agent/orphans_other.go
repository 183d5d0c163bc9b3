//go:build !linux

package agent

// adoptOrphans does nothing, as only Linux tells a process of its orphans.
func adoptOrphans() (end func()) { return func() {} }
