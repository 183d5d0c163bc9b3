// Package store writes files so that each is either as it was or wholly new, and stays its owner's.
package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrReadOnly is the error for a file that its mode protects.
var ErrReadOnly = errors.New("it is read-only")

// Pending is new content for a file, ready to take the place of the old.
type Pending struct {
	path    string
	content []byte
	// temporary is "" when the file has to be written where it is.
	temporary string
}

// Prepare does all that can fail of writing a regular file, except for the last step. The path must not be a link.
func Prepare(path string, content []byte) (*Pending, error) {
	p := &Pending{path: path, content: content}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return p, p.writeTemporary(nil)
	case err != nil:
		return nil, err
	case old.Mode()&0o200 == 0:
		return nil, ErrReadOnly // a rename would replace even that
	}
	if err := canWrite(path); err != nil {
		return nil, err
	}
	// A new file would part from the old one's other names.
	if hasOtherNames(old) {
		return p, nil
	}
	// One may be allowed to write a file, but not to add one beside it or to give one away.
	if err := p.writeTemporary(old); !errors.Is(err, fs.ErrPermission) {
		return p, err
	}
	return p, nil
}

func canWrite(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// Beside returns an unused name in the folder of path.
func Beside(path string) string {
	return filepath.Join(filepath.Dir(path), ".skilllint-"+rand.Text()[:12]+".tmp")
}

// IsTemporary reports whether a file has a name from Beside.
func IsTemporary(path string) bool {
	matches, _ := filepath.Match(".skilllint-*.tmp", filepath.Base(path))
	return matches
}

func (p *Pending) writeTemporary(old fs.FileInfo) error {
	name := Beside(p.path)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = cmp.Or(keepOwner(file, old), file.Chmod(old.Mode()))
	}
	if err == nil {
		_, err = file.Write(p.content)
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(name)
		return err
	}
	p.temporary = name
	return nil
}

// Commit puts the content in place.
func (p *Pending) Commit() error {
	if p.temporary == "" {
		return overwrite(p.path, p.content)
	}
	defer p.Discard()
	return os.Rename(p.temporary, p.path)
}

// overwrite writes a file where it is, and puts the old bytes back if that fails.
func overwrite(path string, content []byte) error {
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	// The file is cut only afterwards, so that a full disk still has room for what it held.
	if _, err = file.WriteAt(content, 0); err != nil {
		content = old
		_, _ = file.WriteAt(old, 0)
	}
	return cmp.Or(err, file.Truncate(int64(len(content))), file.Sync(), file.Close())
}

// Discard removes what Prepare has made.
func (p *Pending) Discard() {
	if p.temporary != "" {
		_ = os.Remove(p.temporary)
	}
}

// Write replaces or creates a regular file. It follows a link, which would otherwise be cut from its target.
func Write(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if _, err := os.Readlink(path); err == nil {
		return os.WriteFile(path, content, 0o666) // the link leads to nothing yet, so there is nothing to lose
	}
	return Uninterrupted(func() error {
		pending, err := Prepare(path, content)
		if err != nil {
			return err
		}
		return pending.Commit()
	})
}
