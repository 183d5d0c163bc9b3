package fixer

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/skilllint/skilllint/lint/tree"
)

// The reasons for leaving a file as it is, besides those of the file system.
var (
	ErrChanged  = errors.New("it changed after it was read")
	ErrReadOnly = errors.New("it is read-only")
)

// Write stores the change. Whatever goes wrong, the file is either as it was or wholly new.
func (c *Change) Write() error {
	// Replacing a link would leave its target unfixed, and cut the two apart.
	target, err := tree.FollowWithin(c.Project.Root, c.Path())
	if err != nil {
		return err
	}
	if now, _, err := tree.Read(target.Path); err != nil {
		return err
	} else if now != c.Before {
		return ErrChanged
	}
	if err := c.checkNewName(); err != nil {
		return err
	}
	if c.After != c.Before {
		// A rename would replace even a read-only file.
		if info, err := os.Stat(target.Path); err == nil && info.Mode()&0o200 == 0 {
			return ErrReadOnly
		}
		if err := atomic.WriteFile(target.Path, strings.NewReader(c.After)); err != nil {
			return err
		}
	}
	if c.NewName != c.Name {
		return tree.Reason(os.Rename(c.Path(), tree.Join(c.Dir, c.NewName)))
	}
	return nil
}

// checkNewName reads the listing, since on macOS and Windows a look-up of SKILL.md finds skill.md itself.
func (c *Change) checkNewName() error {
	if c.NewName == c.Name {
		return nil
	}
	entries, err := os.ReadDir(c.Dir)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == c.NewName }) {
		return fmt.Errorf("%s exists already", c.NewName)
	}
	return err
}
