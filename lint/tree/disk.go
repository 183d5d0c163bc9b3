package tree

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Disk returns a fresh view of the machine's files.
func Disk() *Tree { return newTree(disk{}) }

// WorkDir returns the working folder, as the disk spells it and with no links in its path.
func WorkDir() string {
	dir, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

type disk struct{}

func (disk) list(dir string) ([]Entry, error) { return toEntries(os.ReadDir(dir)) }

func (d disk) kind(dir, name string) Kind {
	info, _ := d.stat(Join(dir, name))
	return info.Kind
}

func (disk) stat(path string) (Info, error) { return toInfo(os.Lstat(path)) }

func (disk) readLink(path string) (string, error) { return os.Readlink(path) }

func (disk) read(path string, limit int64) (string, int64, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|withoutWaiting, 0)
	if err != nil {
		return "", 0, err
	}
	return readAndClose(file, limit)
}

func (disk) onDisk(string) bool { return true }

func toEntries(found []fs.DirEntry, err error) ([]Entry, error) {
	entries := make([]Entry, len(found))
	for i, e := range found {
		entries[i] = Entry{e.Name(), kindOf(e.Type())}
	}
	return entries, err
}

func toInfo(info fs.FileInfo, err error) (Info, error) {
	if err != nil {
		return Info{}, err
	}
	return Info{Kind: kindOf(info.Mode()), Size: info.Size(), Executable: info.Mode()&0o111 != 0}, nil
}
