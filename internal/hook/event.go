package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

const (
	// maxEventSize leaves room for large files, which an event can hold four times over.
	maxEventSize = 32 << 20
	maxFiles     = 1000
	// maxPath is Linux's limit.
	maxPath = 4096
)

// Edit is what an event says has happened.
type Edit struct {
	// Dir is the folder that the agent works in, or "" if the event does not say.
	Dir string
	// Files holds those that were written, moved or deleted. They are absolute if the event has a folder.
	Files []string
}

// toolCall is the part of an event that all clients have, under one name or another.
type toolCall struct {
	// dir is where relative paths start. workspace is where the agent's commands run, if that is elsewhere.
	dir, workspace string
	tool           string
	arguments
}

// arguments are those of an editing tool, which takes either one file or a patch.
type arguments struct{ path, patch string }

// Read reads one event. That of a tool which edits nothing has no files.
func (c *Client) Read(r io.Reader) (Edit, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxEventSize+1))
	if err != nil {
		return Edit{}, err
	}
	if len(data) > maxEventSize {
		return Edit{}, fmt.Errorf("the event is over %d MiB", maxEventSize>>20)
	}
	call, err := c.decode(bytes.TrimPrefix(data, []byte(source.BOM)))
	if err != nil {
		return Edit{}, fmt.Errorf("standard input is not a hook event of %s: %w", c.ID, err)
	}
	if !slices.Contains(c.editors, call.tool) {
		return Edit{}, nil
	}
	return call.edit()
}

func (call toolCall) edit() (Edit, error) {
	paths := call.paths()
	if len(paths) > maxFiles {
		return Edit{}, fmt.Errorf("the event names over %d files", maxFiles)
	}
	isTooLong := func(path string) bool { return len(path) > maxPath }
	if slices.ContainsFunc(append(paths, call.dir, call.workspace), isTooLong) {
		return Edit{}, fmt.Errorf("the event has a path of over %d bytes", maxPath)
	}
	edit := Edit{Dir: cmp.Or(call.workspace, call.dir)}
	for _, path := range paths {
		edit.Files = append(edit.Files, resolve(call.dir, path))
	}
	return edit, nil
}

// resolve reads a path as the clients' tools do.
func resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		dir, _ = os.UserHomeDir()
		path = rest
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// UnmarshalJSON takes arguments of any shape, since it sees those of every tool.
func (a *arguments) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	a.take(value)
	return err
}

func (a *arguments) take(value any) {
	switch value := value.(type) {
	case map[string]any:
		a.path = firstText(value, "file_path", "filePath", "path")
		if a.path == "" {
			a.take(firstText(value, "command", "input", "patchText"))
		}
	case string:
		// Copilot gives a patch bare, and Droid as JSON within a string.
		var fields map[string]any
		if json.Unmarshal([]byte(value), &fields) == nil {
			a.take(fields)
		} else {
			a.patch = value
		}
	}
}

func firstText(fields map[string]any, keys ...string) string {
	for _, key := range keys {
		if text, ok := fields[key].(string); ok {
			return text
		}
	}
	return ""
}

// patchHeaders start the lines of an apply_patch text that name a file.
var patchHeaders = []string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "}

func (a arguments) paths() (paths []string) {
	if a.path != "" {
		return []string{a.path}
	}
	for line := range strings.Lines(a.patch) {
		for _, header := range patchHeaders {
			if path, ok := strings.CutPrefix(line, header); ok {
				paths = append(paths, strings.TrimSpace(path))
			}
		}
	}
	return paths
}
