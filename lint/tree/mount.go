package tree

import (
	"io/fs"
	"path/filepath"
)

// Empty returns a tree with no files, to mount some on or to lay some over.
func Empty() *Tree { return newTree(empty{}) }

type empty struct{}

func (empty) list(string) ([]Entry, error)              { return nil, fs.ErrNotExist }
func (empty) kind(string, string) Kind                  { return Missing }
func (empty) stat(string) (Info, error)                 { return Info{}, fs.ErrNotExist }
func (empty) readLink(string) (string, error)           { return "", fs.ErrNotExist }
func (empty) read(string, int64) (string, int64, error) { return "", 0, fs.ErrNotExist }
func (empty) onDisk(string) bool                        { return false }

// Mount returns a tree in which dir is a folder with the files of an archive, or of any other fs.FS.
func (t *Tree) Mount(dir string, files fs.FS) *Tree {
	return newTree(&mount{dir, files, t.With(Overlay{dir: {Kind: Dir}}).backend})
}

type mount struct {
	dir     string
	files   fs.FS
	outside backend
}

// name returns the name that the mounted files have for a path, if it is among them.
func (m *mount) name(path string) (string, bool) {
	if !Within(m.dir, path) {
		return "", false
	}
	return Relative(m.dir, filepath.Clean(path)), true
}

func (m *mount) list(dir string) ([]Entry, error) {
	if name, ok := m.name(dir); ok {
		return toEntries(fs.ReadDir(m.files, name))
	}
	return m.outside.list(dir)
}

func (m *mount) kind(dir, name string) Kind {
	if !Within(m.dir, dir) {
		return m.outside.kind(dir, name)
	}
	info, _ := m.stat(Join(dir, name))
	return info.Kind
}

func (m *mount) stat(path string) (Info, error) {
	if name, ok := m.name(path); ok {
		return toInfo(fs.Lstat(m.files, name))
	}
	return m.outside.stat(path)
}

func (m *mount) readLink(path string) (string, error) {
	if name, ok := m.name(path); ok {
		return fs.ReadLink(m.files, name)
	}
	return m.outside.readLink(path)
}

func (m *mount) read(path string, limit int64) (string, int64, error) {
	name, ok := m.name(path)
	if !ok {
		return m.outside.read(path, limit)
	}
	file, err := m.files.Open(name)
	if err != nil {
		return "", 0, err
	}
	return readAndClose(file, limit)
}

func (m *mount) onDisk(path string) bool { return !Within(m.dir, path) && m.outside.onDisk(path) }
