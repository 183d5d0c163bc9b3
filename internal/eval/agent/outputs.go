package agent

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/tree"
)

// toolFolders are made on the way to a result, and are no part of it.
var toolFolders = []string{".git", "node_modules", ".venv", "__pycache__"}

// outputs reads the files that a task made or changed. It follows no link, since one may lead to any of the user's files.
func (r *run) outputs() (Files, error) {
	outputs, quota := Files{}, Quota{}
	err := filepath.WalkDir(r.project, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := tree.Relative(r.project, path)
		isOurs := name == r.skillDir() || name == r.agent.litter || slices.Contains(toolFolders, entry.Name())
		if entry.IsDir() && isOurs {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err != nil || r.isAsGiven(name, info) {
			return err
		}
		outputs[name], err = quota.Read(path, info)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("what the run wrote cannot be kept: %w", err)
	}
	return outputs, nil
}

// isAsGiven reports whether a file of the project is one that the run started with, unchanged.
func (r *run) isAsGiven(name string, info fs.FileInfo) bool {
	given, wasGiven := r.files[name]
	if !wasGiven || info.Size() != int64(len(given.Data)) {
		return false
	}
	data, err := os.ReadFile(r.absolute(name))
	return err == nil && bytes.Equal(data, given.Data)
}
