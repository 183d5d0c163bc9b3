package git

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// Blob is a file as a commit has it.
type Blob struct {
	// Name is its path from the folder that was asked for, and Path its own from the root. They differ behind a link.
	Name, Path string
	Size       int64
	Executable bool

	repository *Repository
	id         string
}

// Read returns the content.
func (b Blob) Read() (string, error) { return b.repository.run("cat-file", "blob", b.id) }

// maxLinks ends a loop of links.
const maxLinks = 4

// FilesAt lists the files that were below dir at a revision. It follows links that stay in the repository.
func (r *Repository) FilesAt(ref, dir string) ([]Blob, error) {
	commit, err := r.commitOf(ref)
	if err != nil {
		return nil, err
	}
	return r.blobsAt(commit, tree.Relative(r.root, dir), "", maxLinks)
}

func (r *Repository) commitOf(ref string) (string, error) {
	commit, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if refused, ok := errors.AsType[*Error](err); ok && refused.Message == "" {
		return "", fmt.Errorf("git does not know the revision %q; in a shallow clone, fetch it first", ref)
	}
	return strings.TrimSpace(commit), err
}

// blobsAt lists the file or folder at from, as if it were named as.
func (r *Repository) blobsAt(commit, from, as string, links int) (blobs []Blob, err error) {
	listing, err := r.run("--literal-pathspecs", "ls-tree", "-r", "-l", "-z", commit, "--", from)
	if err != nil {
		return nil, err
	}
	for _, entry := range records(listing) {
		details, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(details) // mode, type, id and size
		if fields[1] != "blob" || !filepath.IsLocal(name) {
			continue
		}
		blob := Blob{Name: path.Join(as, tree.Relative(from, name)), Path: name, repository: r, id: fields[2]}
		blob.Executable = Mode(fields[0]) == Executable
		blob.Size, _ = strconv.ParseInt(fields[3], 10, 64)
		if Mode(fields[0]) != Link {
			blobs = append(blobs, blob)
			continue
		}
		target, err := blob.Read()
		if err != nil {
			return nil, err
		}
		resolved := path.Join(path.Dir(name), target)
		leadsToItsFolder := resolved == "." || strings.HasPrefix(name, resolved+"/")
		if links == 0 || path.IsAbs(target) || !filepath.IsLocal(resolved) || leadsToItsFolder {
			continue
		}
		behind, err := r.blobsAt(commit, resolved, blob.Name, links-1)
		if err != nil {
			return nil, err
		}
		blobs = append(blobs, behind...)
	}
	return blobs, nil
}
