package git

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// Base is a commit that a working tree is compared with.
type Base struct {
	repository *Repository
	commit     string
	// IsTip is set when no common history was found, as in a shallow clone, so that the commit is the one that was named.
	IsTip bool
}

// BranchPoint returns the commit where HEAD branched from ref.
func (r *Repository) BranchPoint(ref string) (*Base, error) {
	commit, err := r.commitOf(ref)
	if err != nil {
		return nil, err
	}
	if common, err := r.run("merge-base", commit, "HEAD"); err == nil {
		return &Base{repository: r, commit: strings.TrimSpace(common)}, nil
	}
	return &Base{repository: r, commit: commit, IsTip: true}, nil
}

// AddChanges notes how the working tree differs from the commit, untracked files included.
func (b *Base) AddChanges(changes *tree.Changes) error {
	r := b.repository
	if err := r.addDiff(changes, b.commit); err != nil {
		return err
	}
	// A change of mode that the disk cannot show is only in the index.
	if r.Settings().IgnoresModes {
		if err := r.addDiff(changes, "--cached", b.commit); err != nil {
			return err
		}
	}
	untracked, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range records(untracked) {
		changes.Move(r.absolute(name))
	}
	return err
}

// Read returns a file as it was in the commit, or false if it was not there.
func (b *Base) Read(path string) (string, bool) {
	text, err := b.repository.run("cat-file", "blob", b.commit+":"+tree.Relative(b.repository.root, path))
	return text, err == nil
}

// AddStaged notes what the next commit changes.
func (r *Repository) AddStaged(changes *tree.Changes) error { return r.addDiff(changes, "--cached") }

// AddRange notes what has changed on the way to one commit since it branched from another.
func (r *Repository) AddRange(changes *tree.Changes, from, to string) error {
	if err := r.addDiff(changes, "--end-of-options", from+"..."+to); err == nil {
		return nil
	}
	return r.addDiff(changes, "--end-of-options", from, to) // they have no history in common
}

// addDiff takes a rename for a deletion and an addition.
func (r *Repository) addDiff(changes *tree.Changes, what ...string) error {
	options := []string{"diff", "--raw", "--no-abbrev", "--no-renames", "--no-relative", "--ignore-submodules=none", "-z"}
	out, err := r.run(slices.Concat(options, what, []string{"--"})...)
	var links, objects []string
	for pair := range slices.Chunk(records(out), 2) {
		// The details are ":OLDMODE NEWMODE OLDOBJECT NEWOBJECT STATUS".
		details, path := strings.Fields(strings.TrimPrefix(pair[0], ":")), r.absolute(pair[len(pair)-1])
		was := Mode(details[0])
		isFile := was == Plain || was == Executable
		if isFile && details[len(details)-1] == "M" {
			changes.Edit(path)
			continue
		}
		// What is below a submodule, or behind a link, is replaced whole.
		changes.Move(path)
		if was == Link {
			links, objects = append(links, path), append(objects, details[2])
		}
	}
	for i, written := range r.readObjects(objects) {
		changes.Unlink(links[i], written)
	}
	return err
}

// readObjects returns the content of each object, up to the first that git does not have.
func (r *Repository) readObjects(objects []string) (contents []string) {
	if len(objects) == 0 {
		return nil
	}
	out, _ := r.runOn(strings.Join(objects, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	for {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return contents
		}
		contents, out = append(contents, rest[:size]), rest[size+1:]
	}
}
