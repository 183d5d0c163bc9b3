package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/internal/store"
	"github.com/skilllint/skilllint/internal/watch"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Only the folders that the checks looked in are watched. A skill that appears in another, or a change to
// a sibling that is not being linted, is found by a sweep, which takes at most a twentieth of the time.
const (
	sweepInterval = time.Second
	sweepShare    = 20
)

// watching is a run of --watch.
type watching struct {
	*linting
	folders *watch.Folders
	// shownLast is the fingerprint of the result that is on the screen.
	shownLast string
}

// watch lints until it is interrupted. Skills that are not affected by a change keep their results.
func (l *linting) watch() error {
	if err := l.mountArchives(); err != nil { // that refuses them
		return err
	}
	if _, err := l.Finder.Find(l.paths...); err != nil {
		return err
	}
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	folders, err := watch.New(l.matters)
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer folders.Close()
	w := &watching{linting: l, folders: folders}
	for changes, isAffected := tree.NewChanges(), true; ; {
		started := time.Now()
		if err := w.update(changes, isAffected); err != nil {
			return err
		}
		sweep := time.Now().Add(sweepInterval)
		if !isAffected {
			sweep = sweep.Add(sweepShare * time.Since(started))
		}
		if changes, isAffected = w.await(interrupt, sweep); interrupt.Err() != nil {
			return nil
		}
	}
}

// await returns the next changes that may matter, or none when it is time for a sweep.
func (w *watching) await(interrupt context.Context, sweep time.Time) (changes *tree.Changes, isAffected bool) {
	untilSweep, cancel := context.WithDeadline(interrupt, sweep)
	defer cancel()
	for {
		changes = w.folders.Await(untilSweep)
		if changes.Len() == 0 {
			w.ForgetSiblings()
			return changes, false
		}
		if isAffected = w.IsAffected(changes); isAffected || !changes.OnlyEdits() {
			return changes, isAffected && hasSave(changes)
		}
	}
}

// update lints again, and shows the result if a skill was affected or the result is another.
func (w *watching) update(changes *tree.Changes, isAffected bool) error {
	for {
		found, result, failure := w.lintAfter(changes)
		// A folder that was read before it was watched is read again, so that no save in between is missed.
		var err error
		if changes, err = w.folders.Add(w.foldersToWatch(found)); err != nil {
			return fmt.Errorf("cannot watch for changes: %w", err)
		}
		if changes.Len() > 0 {
			continue
		}
		if now := fingerprint(result, failure); isAffected || now != w.shownLast {
			w.shownLast = now
			w.show(found, result, failure)
		}
		return nil
	}
}

func (w *watching) lintAfter(changes *tree.Changes) (*discover.Found, *lint.Result, error) {
	next, err := w.newLinting(w.flags)
	if err != nil {
		return nil, nil, err
	}
	next.Keep(w.Linter, changes)
	w.Files().Forget() // the results that are kept still refer to the old tree
	w.linting = next
	// What a run says on the side would repeat with every sweep.
	loud := next.program
	next.program = &program{Streams{Out: loud.Out, Err: io.Discard}, loud.version}
	defer func() { next.program = loud }()
	return next.run()
}

func (w *watching) show(found *discover.Found, result *lint.Result, failure error) {
	if terminalOf(w.Out).Color {
		fmt.Fprint(w.Out, "\x1b[H\x1b[2J")
	}
	if failure == nil {
		failure = w.conclude(found, result)
	}
	if failure != nil && !errors.Is(failure, errFindings) {
		w.say("%v", failure)
	}
	w.say("watching for changes; Ctrl-C stops")
}

// fingerprint tells a result from one that would be shown differently.
func fingerprint(result *lint.Result, failure error) string {
	if failure != nil {
		return failure.Error()
	}
	var summary strings.Builder
	for _, s := range result.Skills {
		summary.WriteString(s.RelativePath)
	}
	for _, f := range result.Findings {
		fmt.Fprint(&summary, f.Path, f.Start, f.Severity, f.Message)
	}
	return summary.String()
}

// foldersToWatch returns those that hold a path that was looked at, and those above, where a configuration may appear.
func (w *watching) foldersToWatch(found *discover.Found) map[string]bool {
	folders := map[string]bool{}
	add := func(dir string) {
		top := cmp.Or(w.Finder.Repository(dir), w.Finder.WorkDir)
		for dir := range tree.Upward(dir, top) {
			if folders[dir] {
				return
			}
			folders[dir] = true
			if !tree.Within(top, dir) {
				return
			}
		}
	}
	for _, argument := range slices.Concat(w.paths, []string{w.flags.String("config"), w.flags.String("baseline")}) {
		if path := w.Finder.Absolute(argument); w.Files().Follow(path).Kind == tree.Dir {
			add(path)
		} else {
			add(filepath.Dir(path))
		}
	}
	for path, aspect := range w.Traced(found) {
		add(filepath.Dir(path))
		if aspect&tree.Listing != 0 {
			add(path)
		}
	}
	return folders
}

// matters leaves out what this run writes, to which it would react for ever.
func (l *linting) matters(path string) bool {
	isOwnReport := slices.ContainsFunc(l.outputs, func(o output) bool { return l.follow(o.file).Path == path })
	isOwnStream := isSameFile(l.Out, path) || isSameFile(l.Err, path)
	return !isOwnReport && !isOwnStream && !store.IsTemporary(path) && !discover.IsSkipped(filepath.Base(path))
}

// hasSave reports whether someone has saved a file. An editor's scratch files are not saves,
// and neither is a log, which may be a copy of what this run prints.
func hasSave(changes *tree.Changes) bool {
	for path := range changes.All() {
		if !search.HasAnySuffix(path, "~", ".swp", ".log") {
			return true
		}
	}
	return false
}
