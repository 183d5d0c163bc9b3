// Package watch turns what happens in some folders into changes to a tree.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skilllint/skilllint/lint/tree"
)

// settleTime lets an editor finish the several steps of one save. It counts from the first step,
// so that a file that is written all the time cannot hold everything up.
const settleTime = 60 * time.Millisecond

// Folders is a set of watched folders.
type Folders struct {
	watcher *fsnotify.Watcher
	watched map[string]bool
	matters func(path string) bool
}

// New returns a set with no folders, which passes over the paths that do not matter.
func New(matters func(path string) bool) (*Folders, error) {
	watcher, err := fsnotify.NewWatcher()
	return &Folders{watcher, map[string]bool{}, matters}, err
}

// Close stops watching.
func (f *Folders) Close() { _ = f.watcher.Close() }

// Add watches more folders. It returns the new ones as changed, since anything may have happened in them.
func (f *Folders) Add(dirs map[string]bool) (*tree.Changes, error) {
	added := tree.NewChanges()
	for dir := range dirs {
		if f.watched[dir] {
			continue
		}
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		err := f.watcher.Add(dir)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		if err != nil {
			return nil, err
		}
		f.watched[dir] = true
		added.Move(dir)
	}
	return added, nil
}

// Await returns the changes of one save, or none once the context is done.
func (f *Folders) Await(ctx context.Context) *tree.Changes {
	changes := tree.NewChanges()
	var settled <-chan time.Time
	for done := ctx.Done(); ; {
		select {
		case <-done:
			return changes
		case <-settled:
			return changes
		case err := <-f.watcher.Errors:
			if err == nil {
				return changes // it has been closed
			}
			// Events were lost, so anything may have happened.
			for dir := range f.watched {
				changes.Move(dir)
			}
			return changes
		case event := <-f.watcher.Events:
			if !f.matters(event.Name) {
				continue
			}
			f.note(event, changes)
			if settled == nil {
				done, settled = nil, time.After(settleTime)
			}
		}
	}
}

func (f *Folders) note(event fsnotify.Event, changes *tree.Changes) {
	if !event.Has(fsnotify.Create) && !event.Has(fsnotify.Remove) && !event.Has(fsnotify.Rename) {
		changes.Edit(event.Name)
		return
	}
	changes.Move(event.Name)
	if !f.watched[event.Name] {
		return
	}
	// A watch goes with its folder, and another folder may come in its place.
	for dir := range f.watched {
		if tree.Within(event.Name, dir) {
			_ = f.watcher.Remove(dir)
			delete(f.watched, dir)
		}
	}
}
