package git

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skilllint/skilllint/lint/tree"
)

// Mode is what git records a path as.
type Mode string

// The modes. An untracked path has none.
const (
	Untracked  Mode = ""
	Plain      Mode = "100644"
	Executable Mode = "100755"
	Link       Mode = "120000"
	Submodule  Mode = "160000"
)

// index is the tracked paths, sorted as git sorts them.
type index struct{ entries []indexEntry }

type indexEntry struct {
	name, object string
	mode         Mode
}

func (r *Repository) readIndex() *index {
	out, err := r.run("ls-files", "-z", "--stage")
	if err != nil {
		r.refusal.Store(&err)
	}
	var entries []indexEntry
	for _, record := range records(out) {
		details, name, _ := strings.Cut(record, "\t")
		mode, details, _ := strings.Cut(details, " ")
		object, _, _ := strings.Cut(details, " ")
		entries = append(entries, indexEntry{name, object, Mode(mode)})
	}
	return &index{entries}
}

// Refusal says why git did not tell what is tracked. It is nil if it did, or if nothing has turned on that.
func (r *Repository) Refusal() error {
	if err := r.refusal.Load(); err != nil {
		return *err
	}
	return nil
}

// from returns the first entry whose name is not before this one.
func (x *index) from(name string) indexEntry {
	i, _ := slices.BinarySearchFunc(x.entries, name, func(e indexEntry, name string) int { return strings.Compare(e.name, name) })
	if i == len(x.entries) {
		return indexEntry{}
	}
	return x.entries[i]
}

// names returns what git may call a path. On macOS it composes the characters that the disk keeps apart.
func (r *Repository) names(path string) []string {
	name := tree.Relative(r.root, path)
	return slices.Compact([]string{name, norm.NFC.String(name)})
}

func (r *Repository) entry(path string) indexEntry {
	for _, name := range r.names(path) {
		if e := r.index().from(name); e.name == name {
			return e
		}
	}
	return indexEntry{}
}

// Mode returns what the index has for an absolute path.
func (r *Repository) Mode(path string) Mode { return r.entry(path).mode }

// Tracks reports whether the index has a path, or anything below it.
func (r *Repository) Tracks(path string) bool {
	holdsAny := func(name string) bool { return strings.HasPrefix(r.index().from(name+"/").name, name+"/") }
	return r.Mode(path) != Untracked || slices.ContainsFunc(r.names(path), holdsAny)
}

// MakeExecutable sets that bit in the index, and stages nothing else.
func (r *Repository) MakeExecutable(path string) error {
	e := r.entry(path)
	r.writing.Lock() // git would refuse a second writer
	defer r.writing.Unlock()
	_, err := r.run("update-index", "--cacheinfo", string(Executable), e.object, e.name)
	return err
}

// lineEnds is what ls-files says of a file: its line ends in the index, and the attributes that convert them.
type lineEnds struct{ inIndex, attributes string }

// ShipsCRLF reports whether other people check out a text file with CRLF. hasCRLF says how it stands here.
func (r *Repository) ShipsCRLF(path string, hasCRLF bool) bool {
	ends := r.lineEndsOf(path)
	committedSo := ends.inIndex == "i/crlf" || ends.inIndex == "i/mixed"
	switch {
	case r.AsksForCRLF(path):
		return true
	case !hasCRLF:
		return false
	case committedSo || strings.HasPrefix(ends.attributes, "-text"):
		return true
	}
	return ends.attributes == "" && !r.Settings().NormalizesLineEnds
}

// AsksForCRLF reports whether .gitattributes gives a file CRLF in every checkout.
func (r *Repository) AsksForCRLF(path string) bool {
	return strings.HasSuffix(r.lineEndsOf(path).attributes, "eol=crlf")
}

// lineEndsOf asks about all files of one extension at once: git reads each file that it is asked about,
// and a checkout on Windows may have hundreds of scripts to ask about.
func (r *Repository) lineEndsOf(path string) lineEnds {
	pattern := "*" + filepath.Ext(path)
	if pattern == "*" {
		pattern = ":(literal)" + tree.Relative(r.root, filepath.Dir(path))
	}
	files := r.lineEnds.Get(pattern, func() map[string]lineEnds {
		out, _ := r.run("ls-files", "-z", "--eol", "--cached", "--others", "--exclude-standard", "--", pattern)
		files := map[string]lineEnds{}
		for _, record := range records(out) {
			details, name, _ := strings.Cut(record, "\t")
			inIndex, _, _ := strings.Cut(details, " ")
			_, attributes, _ := strings.Cut(details, "attr/")
			files[norm.NFC.String(name)] = lineEnds{inIndex, strings.TrimSpace(attributes)}
		}
		return files
	})
	return files[norm.NFC.String(tree.Relative(r.root, path))]
}
