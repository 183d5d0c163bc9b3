package tree

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The reasons for not following a link.
var (
	ErrOutside  = errors.New("it is a link that leaves the repository or tree being linted")
	ErrDangling = errors.New("it is a link that leads nowhere")
)

// Target is where a path leads.
type Target struct {
	// Path is absolute, with the links on the way followed.
	Path string
	// Kind is never Link: a link that leads nowhere is Missing.
	Kind Kind
	// Respelled is the relative path as the disk spells it, when only its letter case was wrong.
	Respelled string
}

// Exists reports whether the path leads somewhere exactly as it was written.
func (t Target) Exists() bool { return t.Kind != Missing && t.Respelled == "" }

// Resolve follows a slash-separated relative path from dir.
func (t *Tree) Resolve(dir, relative string) Target {
	target := Target{Path: dir, Kind: Dir}
	names, respelled := strings.Split(relative, "/"), false
	for i, name := range names {
		switch {
		case name == "" || name == ".":
			continue
		case name == "..":
			t.trace.Add(target.Path, Presence)
			target.Path, target.Kind = filepath.Dir(target.Path), Dir
			continue
		case target.Kind != Dir:
			target = Target{Path: filepath.Join(target.Path, strings.Join(names[i:], "/"))}
			t.trace.Add(target.Path, Presence)
			return target
		}
		entry := t.lookUp(target.Path, name)
		// Git and macOS disagree on composed characters, so only a change of case counts.
		if entry.Name != name && norm.NFC.String(entry.Name) != norm.NFC.String(name) {
			respelled = true
		}
		names[i] = entry.Name
		if entry.Kind == Link {
			target = t.follow(target.Path, []string{entry.Name})
		} else {
			target.Path, target.Kind = Join(target.Path, entry.Name), entry.Kind
		}
	}
	t.trace.Add(target.Path, Presence)
	if respelled && target.Kind != Missing {
		target.Respelled = strings.Join(names, "/")
	}
	return target
}

// lookUp finds a name in a folder, or failing that another spelling of it.
func (t *Tree) lookUp(dir, name string) Entry {
	if kind := t.listedKind(dir, name); kind != Missing {
		return Entry{name, kind}
	}
	entries, _ := t.entries(dir)
	// Thousands of skills may each look in the one folder that holds them all.
	spellings := t.cache.folded.Get(dir, func() map[string]int {
		index := make(map[string]int, len(entries))
		for i, e := range slices.Backward(entries) {
			index[fold(e.Name)] = i
		}
		return index
	})
	if i, ok := spellings[fold(name)]; ok {
		return entries[i]
	}
	return Entry{name, Missing}
}

// fold gives the spellings of a name one form.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Follow resolves every link in an absolute path. If that leads nowhere, the target's Path is the one given.
func (t *Tree) Follow(path string) Target {
	top, names := splitAbsolute(path, "")
	return t.follow(top, names)
}

// maxLinks ends a loop of links, at the depth where Linux does.
const maxLinks = 40

// follow walks names from a folder that has no links in its path.
func (t *Tree) follow(dir string, names []string) Target {
	nowhere := Target{Path: filepath.Join(dir, filepath.Join(names...))}
	at := Target{Path: dir, Kind: Dir}
	for links := 0; len(names) > 0; {
		name := names[0]
		names = names[1:]
		if at.Kind != Dir {
			t.trace.Add(at.Path, Presence)
			return nowhere
		}
		next := filepath.Join(at.Path, name)
		info, _ := t.backend.stat(next)
		if info.Kind != Link {
			at = Target{Path: next, Kind: info.Kind}
			continue
		}
		written, err := t.ReadLink(next)
		if links++; err != nil || links > maxLinks {
			return nowhere
		}
		var inner []string
		at.Path, inner = splitAbsolute(written, at.Path)
		names = append(inner, names...)
	}
	t.trace.Add(at.Path, Presence)
	if at.Kind == Missing {
		return nowhere
	}
	return at
}

// splitAbsolute returns the folder that a path starts from, which is from if the path is relative, and the names in it.
func splitAbsolute(path, from string) (top string, names []string) {
	volume := filepath.VolumeName(path)
	rest := path[len(volume):]
	isRooted := rest != "" && os.IsPathSeparator(rest[0])
	if volume != "" || isRooted {
		from = volume + string(filepath.Separator)
	}
	return from, strings.FieldsFunc(rest, func(r rune) bool { return r == '/' || r == filepath.Separator })
}

// FollowWithin is Follow for a link that must lead somewhere in root.
func (t *Tree) FollowWithin(root, path string) (Target, error) {
	target := t.Follow(path)
	switch {
	case target.Kind == Missing:
		return target, ErrDangling
	case !Within(root, target.Path):
		return target, ErrOutside
	}
	return target, nil
}
