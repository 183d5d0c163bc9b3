package agent

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SkillFile is the name of a skill's main file.
const SkillFile = "SKILL.md"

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
	for name, file := range files {
		path, mode := filepath.Join(dir, name), fs.FileMode(0o666)
		if file.Executable {
			mode = 0o777
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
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

func within(dir, name string) bool { return name == dir || strings.HasPrefix(name, dir+"/") }

// toolFolders are made on the way to a result, and are no part of it.
var toolFolders = []string{".git", "node_modules", ".venv", "__pycache__"}

// outputs reads the files that a task made or changed. It follows no link, since one may lead to any of the user's files.
func (r *run) outputs() (Files, error) {
	outputs, quota := Files{}, Quota{}
	err := filepath.WalkDir(r.project, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := filepath.ToSlash(strings.TrimPrefix(path, r.project+string(filepath.Separator)))
		isOurs := name == r.skillDir() || name == r.agent.litter || slices.Contains(toolFolders, entry.Name())
		if entry.IsDir() && isOurs {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		file, err := quota.Read(path, info)
		if before, wasThere := r.files[name]; !wasThere || !bytes.Equal(before.Data, file.Data) {
			outputs[name] = file
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("what the run wrote cannot be kept: %w", err)
	}
	return outputs, nil
}

// removeAll also removes the read-only folders that some tools make.
func removeAll(dir string) error {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
