package fixer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/store"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/tree"
)

// The reasons for leaving a file as it is, besides those of the file system.
var (
	ErrChanged   = errors.New("it changed after it was read")
	ErrReadOnly  = store.ErrReadOnly
	ErrNotOnDisk = errors.New("it is not a file on the disk")
)

// WriteError says which file kept a patch from being written.
type WriteError struct {
	Path string
	Err  error
}

func (e *WriteError) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *WriteError) Unwrap() error { return e.Err }

// Write stores the patches, and returns for each nil or a *WriteError. One that fails leaves its files as they were.
// An interrupt waits for the writes, and is then the last result.
func Write(patches []*Patch) (failures []error, interrupted error) {
	interrupted = store.Uninterrupted(func() error {
		failures = lint.Parallel(patches, (*Patch).write)
		return nil
	})
	return failures, interrupted
}

// transaction is the steps of one patch, with the way back from each.
type transaction struct {
	pending map[*File]*store.Pending
	undo    []func()
}

func (p *Patch) write() error {
	t := &transaction{pending: map[*File]*store.Pending{}}
	// All that is likely to fail comes before the first change.
	for _, step := range []func(*File) error{checkUnchanged, t.prepare, t.commit, t.rename, t.makeExecutable} {
		for _, file := range p.Files {
			if err := step(file); err != nil {
				t.rollBack()
				return &WriteError{file.Path, tree.Reason(err)}
			}
		}
	}
	return nil
}

func (t *transaction) onFailure(undo func()) { t.undo = append(t.undo, undo) }

func (t *transaction) rollBack() {
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
}

func checkUnchanged(file *File) error {
	disk := tree.Disk()
	if !file.project.FS.OnDisk(file.Path) {
		return ErrNotOnDisk
	}
	// This reads the listing, since on macOS and Windows a look-up of SKILL.md finds skill.md itself.
	isNewName := file.Creates || file.NewPath != file.Path
	if isNewName && disk.Kind(filepath.Dir(file.NewPath), filepath.Base(file.NewPath)) != tree.Missing {
		return fmt.Errorf("%s exists already", filepath.Base(file.NewPath))
	}
	if file.Creates || file.IsLink {
		return nil
	}
	target, err := disk.FollowWithin(file.project.Boundary, file.Path)
	if err != nil {
		return err
	}
	now, _, err := disk.Read(target.Path)
	if err != nil {
		return err
	}
	if now != file.Before || target.Path != file.Path {
		return ErrChanged
	}
	return nil
}

func (t *transaction) prepare(file *File) error {
	if err := t.makeFolder(filepath.Dir(file.NewPath)); err != nil {
		return err
	}
	if file.Before == file.After && !file.Creates {
		return nil
	}
	pending, err := store.Prepare(file.Path, []byte(file.After))
	if err == nil {
		t.pending[file] = pending
		t.onFailure(pending.Discard)
	}
	return err
}

func (t *transaction) makeFolder(dir string) error {
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	t.onFailure(func() { _ = os.Remove(dir) })
	return nil
}

func (t *transaction) commit(file *File) error {
	if t.pending[file] == nil {
		return nil
	}
	if err := t.pending[file].Commit(); err != nil {
		return err
	}
	t.onFailure(func() {
		if file.Creates {
			_ = os.Remove(file.Path)
		} else {
			_ = store.Write(file.Path, []byte(file.Before))
		}
	})
	return nil
}

// rename goes by a third name, since a disk that ignores letter case may take skill.md to SKILL.md for no change.
func (t *transaction) rename(file *File) error {
	if file.Path == file.NewPath {
		return nil
	}
	between := store.Beside(file.Path)
	for _, move := range [][2]string{{file.Path, between}, {between, file.NewPath}} {
		if err := os.Rename(move[0], move[1]); err != nil {
			return err
		}
		t.onFailure(func() { _ = os.Rename(move[1], move[0]) })
	}
	return nil
}

func (t *transaction) makeExecutable(file *File) error {
	if !file.MakesExecutable {
		return nil
	}
	info, err := os.Stat(file.NewPath)
	if err != nil {
		return err
	}
	// Whoever may read it may run it.
	readers := info.Mode() & 0o444
	if err := os.Chmod(file.NewPath, info.Mode()|readers>>2); err != nil {
		return err
	}
	t.onFailure(func() { _ = os.Chmod(file.NewPath, info.Mode()) })
	repository := file.project.Git
	if repository != nil && repository.Settings().IgnoresModes && repository.Mode(file.NewPath) == git.Plain {
		return repository.MakeExecutable(file.NewPath)
	}
	return nil
}
