package nearmiss

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// maxNamesakes is where a name is too common to say anything.
const maxNamesakes = 200

// moved looks for the same name in another of the skill's folders.
func (f *Finder) moved(m miss) Guess {
	f.index()
	names := f.byName[strings.ToLower(path.Base(m.tail))]
	if len(names) > maxNamesakes {
		return Guess{}
	}
	written := wordsOf(path.Dir(m.tail))
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return f.isAnotherFile(m, name, written) })
	alike := best(names, func(name string) int { return shared(written, wordsOf(path.Dir(name))) })
	isCertain := len(names) == 1 && !isCommonName(path.Base(m.tail)) && !f.isParallel(m, names[0])
	return Guess{Targets: f.absolute(m, alike), Certain: isCertain}
}

// isAnotherFile reports whether a namesake is plainly not the file that was meant.
func (f *Finder) isAnotherFile(m miss, name string, written []string) bool {
	folders := wordsOf(path.Dir(name))
	// ../pdf/references/api.md means that skill's file, whatever this one has.
	first, _, _ := strings.Cut(m.tail, "/")
	namesOtherFolder := strings.Contains(m.tail, "/") && first != f.skill.Folder() && !slices.Contains(skill.ConventionalFolders, first)
	if f.leavesSkill(m) && namesOtherFolder && !strings.Contains("/"+m.tail, "/"+f.skill.Folder()+"/") {
		return true
	}
	if isCommonName(path.Base(name)) && shared(written, folders) == 0 {
		return true
	}
	// [AWS](aws/setup.md) is not gcp/setup.md.
	dropped := slices.DeleteFunc(slices.Clone(written), func(word string) bool { return slices.Contains(folders, word) })
	isStillMeant := shared(dropped, m.label) > 0 && shared(dropped, wordsOf(name)) == 0
	// Both folders are there, and the skill points at the file in each.
	isVariant := f.isParallel(m, name) && f.skill.Mentioned()[name] && f.hasFolder(m)
	return isStillMeant || isVariant
}

// isParallel reports whether a file is in a folder beside the written one, below one of the skill's own, as variants are.
func (f *Finder) isParallel(m miss, name string) bool {
	written := tree.Relative(f.skill.Dir, filepath.Dir(m.Target.Path))
	folder := path.Dir(name)
	if written == "." || folder == "." || path.Dir(written) != path.Dir(folder) {
		return false
	}
	return path.Dir(written) != "." || f.hasFolder(m)
}

// hasFolder reports whether the folder of the missing file is there.
func (f *Finder) hasFolder(m miss) bool {
	return f.skill.Project.FS.Follow(filepath.Dir(m.Target.Path)).Kind == tree.Dir
}

// elsewhere looks through the project for what a path out of the skill ends in, such as a skill that has moved.
func (f *Finder) elsewhere(m miss) Guess {
	if !f.leavesSkill(m) {
		return Guess{}
	}
	project, parts := f.skill.Project, strings.Split(m.tail, "/")
	candidates := project.Named(parts[len(parts)-1])
	if len(parts) > 1 && isCommonName(parts[len(parts)-1]) {
		candidates = f.inFoldersNamed(parts[len(parts)-2], parts[len(parts)-1])
	}
	if len(candidates) > maxNamesakes {
		return Guess{}
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		return tree.Within(f.skill.Dir, candidate) || candidate == m.Document.Path || !f.mayBeMoved(m, parts, candidate)
	})
	longest := best(candidates, func(candidate string) int { return sharedEnd(parts, candidate) })
	nearest := best(longest, func(candidate string) int { return sharedStart(m.from, candidate) })
	return Guess{Targets: nearest, Certain: len(candidates) == 1 && m.Anchor == skill.Relative && sharedEnd(parts, candidates[0]) > 1}
}

func (f *Finder) inFoldersNamed(folder, name string) (paths []string) {
	for _, dir := range f.skill.Project.Named(folder) {
		if target := f.skill.Project.FS.Resolve(dir, name); target.Exists() {
			paths = append(paths, target.Path)
		}
	}
	return paths
}

// mayBeMoved asks for the name of the folder to match too, or for the candidate to be a skill.
func (f *Finder) mayBeMoved(m miss, parts []string, candidate string) bool {
	matching := sharedEnd(parts, candidate)
	if f.skill.Project.FS.Peek(candidate, discover.FileName) != tree.Missing {
		return m.Anchor == skill.Relative || matching > 1
	}
	// Any skill may have a references/api.md.
	needed := 2
	if len(parts) > 1 && slices.Contains(skill.ConventionalFolders, parts[len(parts)-2]) {
		needed = 3
	}
	return matching >= needed
}

// sharedEnd counts the names that a path ends in, of those in parts.
func sharedEnd(parts []string, absolute string) (count int) {
	for _, part := range slices.Backward(parts) {
		if !strings.EqualFold(part, filepath.Base(absolute)) {
			break
		}
		count, absolute = count+1, filepath.Dir(absolute)
	}
	return count
}

// sharedStart is the length of the deepest folder that holds both paths.
func sharedStart(a, b string) int {
	for dir := range tree.Upward(a, "") {
		if tree.Within(dir, b) {
			return len(dir)
		}
	}
	return 0
}

// best returns the items with the highest score.
func best[T any](items []T, score func(T) int) (winners []T) {
	highest := 0
	for _, item := range items {
		switch s := score(item); {
		case winners == nil || s > highest:
			winners, highest = []T{item}, s
		case s == highest:
			winners = append(winners, item)
		}
	}
	return winners
}
