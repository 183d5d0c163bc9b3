package tree

import (
	"maps"
	"sync"
)

// Aspect is what was wanted of a path.
type Aspect uint8

// The aspects. Each includes the path's presence.
const (
	// Presence is whether the path is there, and what kind it is.
	Presence Aspect = 1 << iota
	// Content is a file's bytes and mode, or what a link holds.
	Content
	// Listing is the names in a folder.
	Listing
	// Anywhere is whether a file of some name is in any folder. Its path is that name alone.
	Anywhere
)

// Trace is the paths that some work looked at, missing ones included.
// The zero value is ready and safe for concurrent use. A nil Trace notes nothing.
type Trace struct {
	mutex sync.Mutex
	paths map[string]Aspect
}

// Add notes that the work depends on a path.
func (t *Trace) Add(path string, aspect Aspect) {
	if t == nil {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.paths == nil {
		t.paths = map[string]Aspect{}
	}
	t.paths[path] |= aspect
}

func (t *Trace) addName(dir, name string) {
	if t != nil {
		t.Add(Join(dir, name), Presence)
	}
}

// Paths returns what has been noted.
func (t *Trace) Paths() map[string]Aspect {
	if t == nil {
		return nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return maps.Clone(t.paths)
}

// Sees reports whether the work could come out otherwise after these changes.
func (t *Trace) Sees(changes *Changes) bool {
	if t == nil {
		return false
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for path, aspect := range t.paths {
		if changes.Touch(path, aspect) {
			return true
		}
	}
	return false
}
