package fixer

import (
	"maps"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
)

// Patch is what fixing does to one skill, or to skills that share a file. It is written whole or not at all.
type Patch struct {
	// Files is sorted by path.
	Files []*File
	// Fixed holds the findings that were repaired, each as it stood in its round.
	Fixed []*lint.Finding
}

// File is what a patch does to one file.
type File struct {
	// Path and NewPath are absolute, and differ if it is renamed.
	Path, NewPath string
	// Before and After are its bytes, or for a link what that holds.
	Before, After string
	// Creates is set when it is new, and IsLink when it is a link that is renamed.
	Creates, IsLink bool
	MakesExecutable bool

	project *discover.Project
}

func (f *File) differs() bool {
	return f.Before != f.After || f.Path != f.NewPath || f.Creates || f.MakesExecutable
}

// patches gathers the batches that were kept.
type patches struct {
	byOwner map[string]*Patch
	// files holds each changed file by its present path, and owners the one that changed it first.
	files  map[string]*File
	owners map[*File]string
}

func newPatches() patches {
	return patches{map[string]*Patch{}, map[string]*File{}, map[*File]string{}}
}

func (ps patches) add(b *batch) {
	if ps.byOwner[b.owner] == nil {
		ps.byOwner[b.owner] = &Patch{}
	}
	patch := ps.byOwner[b.owner]
	patch.Fixed = append(patch.Fixed, b.findings...)
	for _, step := range b.files {
		file := ps.files[step.Path]
		if file == nil {
			ps.files[step.NewPath], ps.owners[step] = step, b.owner
			patch.Files = append(patch.Files, step)
			continue
		}
		delete(ps.files, step.Path)
		ps.files[step.NewPath] = file
		file.NewPath, file.After = step.NewPath, step.After
		file.MakesExecutable = file.MakesExecutable || step.MakesExecutable
		ps.merge(patch, ps.byOwner[ps.owners[file]])
	}
}

func (ps patches) merge(into, other *Patch) {
	if into == other {
		return
	}
	into.Files = append(into.Files, other.Files...)
	into.Fixed = append(into.Fixed, other.Fixed...)
	for owner, patch := range ps.byOwner {
		if patch == other {
			ps.byOwner[owner] = into
		}
	}
}

func (ps patches) sorted() []*Patch {
	all := slices.Collect(maps.Values(ps.byOwner))
	for _, patch := range all {
		slices.SortFunc(patch.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	}
	slices.SortFunc(all, func(a, b *Patch) int { return strings.Compare(a.Files[0].Path, b.Files[0].Path) })
	return slices.Compact(all)
}
