package agent

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/skilllint/skilllint/lint/discover"
)

// SkillFile is the name of a skill's main file.
const SkillFile = discover.FileName

// The most that is copied into a project, or out of it.
const (
	maxFiles = 10_000
	maxBytes = 100 << 20
)

// File is the content of a regular file.
type File struct {
	Data       []byte
	Executable bool
}

// Files is a tree in memory, by slash-separated path. Every run is made from the same one,
// so that an edit during a batch does not change what is measured.
type Files map[string]File

// Write puts the files below dir.
func (files Files) Write(dir string) error {
	isMade := map[string]bool{}
	for name, file := range files {
		path, mode := filepath.Join(dir, name), fs.FileMode(0o666)
		if file.Executable {
			mode = 0o777
		}
		if folder := filepath.Dir(path); !isMade[folder] {
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return err
			}
			isMade[folder] = true
		}
		if err := os.WriteFile(path, file.Data, mode); err != nil {
			return err
		}
	}
	return nil
}

// Quota counts what has been read into memory.
type Quota struct{ files, bytes int64 }

// Take counts a file of this size, or refuses it.
func (q *Quota) Take(size int64) error {
	q.files, q.bytes = q.files+1, q.bytes+size
	if q.files > maxFiles || q.bytes > maxBytes {
		return fmt.Errorf("it is over the limit of %d files or %d MiB", maxFiles, maxBytes>>20)
	}
	return nil
}

// Read reads a regular file, if it fits.
func (q *Quota) Read(path string, info fs.FileInfo) (File, error) {
	if err := q.Take(info.Size()); err != nil {
		return File{}, err
	}
	data, err := os.ReadFile(path)
	return File{data, info.Mode()&0o100 != 0}, err
}

// removeAll also removes the read-only folders that some tools make.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
