package gitdiff

import (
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

	root, id string
}

// Read returns the content.
func (b Blob) Read() (string, error) { return git(b.root, "cat-file", "blob", b.id) }

// maxLinks ends a loop of links.
const maxLinks = 4

// FilesAt lists the files that were below dir at a revision. It follows links that stay in the repository.
func FilesAt(root, ref, dir string) ([]Blob, error) {
	commit, err := git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("git does not know the revision %q; in a shallow clone, fetch it first", ref)
	}
	return blobsAt(root, strings.TrimSpace(commit), tree.Relative(root, dir), "", maxLinks)
}

// blobsAt lists the file or folder at from, as if it were named as.
func blobsAt(root, commit, from, as string, links int) (blobs []Blob, err error) {
	listing, err := git(root, "--literal-pathspecs", "ls-tree", "-r", "-l", "-z", commit, "--", from)
	if err != nil {
		return nil, err
	}
	for entry := range strings.FieldsFuncSeq(listing, isNUL) {
		details, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(details) // mode, type, id and size
		if fields[1] != "blob" || !filepath.IsLocal(name) {
			continue
		}
		blob := Blob{Name: path.Join(as, tree.Relative(from, name)), Path: name, Executable: fields[0] == "100755", root: root, id: fields[2]}
		blob.Size, _ = strconv.ParseInt(fields[3], 10, 64)
		if fields[0] != "120000" {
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
		behind, err := blobsAt(root, commit, resolved, blob.Name, links-1)
		if err != nil {
			return nil, err
		}
		blobs = append(blobs, behind...)
	}
	return blobs, nil
}
