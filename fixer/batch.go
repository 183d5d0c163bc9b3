package fixer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// batch is fixes of one owner that are tried together.
type batch struct {
	owner string
	// isOfSkill is false for the fixes of a manifest or a loose file.
	isOfSkill bool
	project   *discover.Project
	findings  []*lint.Finding
	// changes holds all that they do to each file, by its absolute path. Its edits are sorted.
	changes map[string]*lint.Change

	// The rest is set as the batch is tried.
	overlay tree.Overlay
	files   []*File
	cost    int
	err     error
}

func (r *run) newBatch(owner string) *batch {
	b := &batch{owner: owner, changes: map[string]*lint.Change{}}
	if summary := r.current.skills[owner]; summary != nil {
		b.project, b.isOfSkill = summary.Project, true
	} else {
		b.project = r.current.linter.Finder.At(owner).Project
	}
	return b
}

// place returns where an edit goes among sorted ones: before any other that inserts at its offset,
// since a later finding's closing quote has to come before an earlier one's closing fence.
func place(sorted []source.Edit, edit source.Edit) int {
	i, _ := slices.BinarySearchFunc(sorted, edit, source.Compare)
	return i
}

// fits reports whether a fix is clear of those in the batch.
func (b *batch) fits(fix *lint.Fix) bool {
	for _, change := range fix.Changes {
		taken := b.changes[change.AbsolutePath]
		if taken == nil {
			continue
		}
		if bothRename := change.Rename != "" && taken.Rename != ""; bothRename || change.Creates || taken.Creates {
			return false
		}
		for _, edit := range change.Edits {
			i := place(taken.Edits, edit)
			overlapsEarlier := i > 0 && edit.Start < taken.Edits[i-1].End
			overlapsLater := i < len(taken.Edits) && taken.Edits[i].Start < edit.End
			if overlapsEarlier || overlapsLater {
				return false
			}
		}
	}
	return true
}

func (b *batch) add(f *lint.Finding) {
	b.findings = append(b.findings, f)
	for _, change := range f.Fix.Changes {
		all := b.changes[change.AbsolutePath]
		if all == nil {
			change.Edits = source.Sorted(change.Edits)
			b.changes[change.AbsolutePath] = &change
			continue
		}
		all.Rename = cmp.Or(all.Rename, change.Rename)
		all.MakesExecutable = all.MakesExecutable || change.MakesExecutable
		for _, edit := range slices.Backward(change.Edits) {
			all.Edits = slices.Insert(all.Edits, place(all.Edits, edit), edit)
		}
	}
}

var (
	errNoChange = errors.New("it changes nothing")
	errDamaged  = errors.New("its UTF-16 is damaged, and would not be written back as it was")
)

// stage works out the files as the batch leaves them.
func (b *batch) stage(files *tree.Tree) error {
	b.project, b.overlay = b.project.Through(files), tree.Overlay{}
	for _, path := range slices.Sorted(maps.Keys(b.changes)) {
		if err := b.stageChange(b.changes[path]); err != nil {
			return fmt.Errorf("%s: %w", tree.Relative(filepath.Dir(b.owner), path), err)
		}
	}
	if !slices.ContainsFunc(b.files, (*File).differs) {
		return errNoChange
	}
	return nil
}

func (b *batch) stageChange(change *lint.Change) error {
	path := change.AbsolutePath
	if change.Creates {
		text := source.Apply("", change.Edits)
		b.put(&File{Path: path, NewPath: path, After: text, Creates: true, MakesExecutable: change.MakesExecutable})
		return b.checkFree(path, "")
	}
	// Replacing a link would leave its target unfixed, and cut the two apart.
	content, err := b.project.Read(path)
	if err != nil {
		return err
	}
	file := source.Decode(path, content.Raw)
	if file.Encode(file.Text) != content.Raw {
		return errDamaged
	}
	edited := &File{
		Path: content.Path, NewPath: content.Path, MakesExecutable: change.MakesExecutable,
		Before: content.Raw, After: file.Encode(source.Apply(file.Text, change.Edits)),
	}
	if change.Rename == "" {
		b.put(edited)
		return nil
	}
	return b.stageRename(edited, path, filepath.Join(filepath.Dir(path), filepath.FromSlash(change.Rename)))
}

// stageRename moves the name at from, which is the edited file or a link to it.
func (b *batch) stageRename(edited *File, from, to string) error {
	renamed := edited
	if edited.Path != from {
		b.put(edited)
		target, err := b.project.FS.ReadLink(from)
		if err != nil {
			return err
		}
		renamed = &File{Path: from, Before: target, After: target, IsLink: true}
	}
	renamed.NewPath = to
	b.put(renamed)
	return b.checkFree(to, from)
}

// checkFree makes sure that a new name replaces nothing, in any letter case, and is reached through no link.
func (b *batch) checkFree(path, except string) error {
	root := b.project.Boundary
	relative := tree.Relative(root, path)
	target := b.project.FS.Resolve(root, relative)
	isTaken := b.project.FS.Kind(filepath.Dir(path), filepath.Base(path)) != tree.Missing
	isRespelling := strings.EqualFold(path, except)
	isTakenInAnotherCase := target.Kind != tree.Missing && !isRespelling
	switch {
	case isTaken, isTakenInAnotherCase:
		return fmt.Errorf("%s exists already", filepath.Base(path))
	case isRespelling:
		return nil
	case !tree.Within(root, path) || target.Path != path:
		return errors.New("its folder is a link, or is spelled in another way")
	}
	return nil
}

func (b *batch) put(file *File) {
	if !file.differs() {
		return
	}
	file.project = b.project
	b.files = append(b.files, file)
	b.cost += len(file.After)
	node := tree.Node{Kind: tree.File, Content: file.After, MakeExecutable: file.MakesExecutable}
	if file.IsLink {
		node.Kind = tree.Link
	}
	b.overlay[file.Path] = tree.Node{}
	b.overlay[file.NewPath] = node
}

// addsOrMoves reports whether the batch changes which paths there are.
func (b *batch) addsOrMoves() bool {
	return slices.ContainsFunc(b.files, func(file *File) bool { return file.Creates || file.Path != file.NewPath })
}

// changesWithin reports whether the batch changes a file at or below a path.
func (b *batch) changesWithin(path string) bool {
	return slices.ContainsFunc(b.files, func(file *File) bool { return tree.Within(path, file.Path) })
}

// takesAway reports whether the batch removes any text or name, on which something else may rely.
func (b *batch) takesAway() bool {
	for _, change := range b.changes {
		if change.Rename != "" || slices.ContainsFunc(change.Edits, func(e source.Edit) bool { return e.End > e.Start }) {
			return true
		}
	}
	return false
}
