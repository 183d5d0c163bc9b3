package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 60 * time.Millisecond

// watch lints until it is interrupted. Skills that have not changed keep their results.
func (l *linting) watch() error {
	if _, err := l.Finder.Find(l.paths()...); err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	defer signal.Stop(interrupted)
	for {
		// Watching comes before reading, so that a save in between is not missed.
		if err := l.watchFolders(watcher); err != nil {
			return fmt.Errorf("cannot watch for changes: %w", err)
		}
		l.Refresh()
		if terminalOf(l.Out).Color {
			fmt.Fprint(l.Out, "\x1b[H\x1b[2J")
		}
		if err := l.once(); err != nil && !errors.Is(err, errFindings) {
			l.say("%v", err)
		}
		l.say("watching for changes; Ctrl-C stops")
		changed, ok := l.awaitChanges(watcher, interrupted)
		if !ok {
			return nil
		}
		l = l.after(changed)
	}
}

func (l *linting) watchFolders(watcher *fsnotify.Watcher) error {
	// Linting reports the error, if there is one.
	if found, err := l.Finder.Find(l.paths()...); err == nil {
		for _, at := range found.Skills {
			_, _ = l.Finder.Find(at.Dir) // a named file stands for its whole skill
		}
	}
	folders := l.Finder.Folders()
	if root := l.root(); root != "" {
		start, _ := discover.Absolute(l.paths()[0])
		folders = slices.AppendSeq(folders, tree.Upward(start, root)) // where a configuration may be
	}
	for _, dir := range folders {
		if err := watcher.Add(dir); err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrPermission) {
			return err
		}
	}
	return nil
}

// awaitChanges returns the events of one save, or false when interrupted.
func (l *linting) awaitChanges(watcher *fsnotify.Watcher, interrupted <-chan os.Signal) (events []fsnotify.Event, ok bool) {
	var settled <-chan time.Time
	for {
		select {
		case <-interrupted:
			return nil, false
		case <-settled:
			return events, true
		case err := <-watcher.Errors:
			l.say("changes may have been missed, so everything is read again: %v", err)
			return nil, true
		case event := <-watcher.Events:
			if l.matters(event) {
				events, settled = append(events, event), time.After(settleTime)
			}
		}
	}
}

// matters leaves out editors' scratch files, and writes outside any skill, such as this run's own reports.
func (l *linting) matters(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	isOwnReport := slices.ContainsFunc(l.outputs, func(o output) bool {
		path, _ := discover.Absolute(o.file)
		return o.file != "" && path == event.Name
	})
	if isOwnReport || discover.IsSkipped(name) || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp") || filepath.Ext(name) == ".log" {
		return false
	}
	return !event.Has(fsnotify.Write) || isSetting(name) || slices.Contains([]string{".md", ".json", ".yaml", ".sh", ".py", ".js", ".ts"}, filepath.Ext(name)) ||
		filepath.Base(filepath.Dir(event.Name)) == "scripts"
}

func isSetting(name string) bool {
	return slices.Contains(config.FileNames, name) || name == ".gitignore" || name == "plugin.json" || name == "marketplace.json"
}

// after returns the run to use next: this one less the changed skills, or a new one if the change may reach further.
func (l *linting) after(events []fsnotify.Event) *linting {
	var skills []string
	for _, event := range events {
		at, inSkill := l.Finder.Enclosing(event.Name)
		known := l.Finder.Existing(filepath.Dir(event.Name), filepath.Base(event.Name)).Kind != tree.Missing
		// A file that comes or goes may be the target of a link in any skill.
		if exists := tree.Follow(event.Name).Kind != tree.Missing; known != exists || isSetting(filepath.Base(event.Name)) {
			skills = nil
			break
		} else if inSkill {
			skills = append(skills, at.Path())
		}
	}
	if skills == nil {
		fresh, err := l.newLinting(l.flags)
		if err == nil {
			return fresh
		}
		l.say("%v", err)
	}
	l.Refresh(skills...)
	return l
}
