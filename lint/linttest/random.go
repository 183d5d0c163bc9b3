package linttest

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint/tree"
)

// The names that random repositories are made of. They are few, so that one path often meets another.
var (
	skillFolders = []string{
		"skills/alpha", "skills/beta", "skills/gamma", "skills/team/alpha", "skills/team/delta", "skills/alpha/assets/inner",
		".claude/skills/alpha", ".claude/skills/deep/omega", ".agents/skills/beta", "kit/skills/zeta", "kit/skills/beta", "tests/sample",
	}
	ownFiles    = []string{"notes.md", "references/guide.md", "references/User Guide.md", "scripts/count.sh", "assets/rates.csv"}
	sharedFiles = []string{
		"docs/guide.md", "docs/deep/prices.md", "docs/说明.md", "shared/rates.md", "shared/tools/count.sh", "scripts/count.sh",
		"references/guide.md", "README.md", "commands/alpha.md", "kit/commands/zeta.md", "skills/loose.md", "kit/scripts/build.sh",
		"shared/rates.csv", "LICENSE.txt",
	}
	sharedFolders = []string{"docs", "docs/deep", "shared", "shared/tools", "skills", "skills/team", "kit", "scripts", ".claude/skills"}
	linkPaths     = []string{"manual", "docs/latest.md", "shared/more", ".claude/skills/gamma", ".claude/skills/omega", "kit/skills/alpha"}
	settingFiles  = []string{
		".gitignore", "skills/.gitignore", "docs/.gitignore", ".skilllint.yaml", "skills/team/.skilllint.yaml",
		"skills/alpha/references/.skilllint.yaml", "docs/.skilllint.yaml",
		".claude-plugin/marketplace.json", ".claude-plugin/plugin.json", "kit/.claude-plugin/plugin.json", "kit/.codex-plugin/plugin.json",
	}
)

// Random makes small repositories that are full of dependencies, and changes to them.
type Random struct{ *rand.Rand }

// NewRandom returns the same repositories for the same seed.
func NewRandom(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 12))} }

func (r Random) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

// Repository returns the files of a repository, without its .git.
func (r Random) Repository() fstest.MapFS {
	files := fstest.MapFS{}
	for range 3 + r.IntN(5) {
		r.put(files, r.pick(skillFolders...)+"/SKILL.md")
	}
	for range 6 + r.IntN(14) {
		r.add(files)
	}
	// The texts are written again, now that there are paths for them to name.
	for _, name := range names(files) {
		r.rewrite(files, name)
	}
	return files
}

// Change returns the files after an edit, an addition, a deletion, a rename or a change of mode, or a few of those.
func (r Random) Change(before fstest.MapFS) fstest.MapFS {
	files := maps.Clone(before)
	for range max(1, r.IntN(4)) {
		switch name := r.pick(names(files)...); r.IntN(7) {
		case 0, 1:
			r.rewrite(files, name)
		case 2:
			r.add(files)
		case 3:
			move(files, r.orFolder(name), "")
		case 4:
			from := r.orFolder(name)
			move(files, from, r.pick(from+"-old", path.Join(path.Dir(from), strings.ToUpper(path.Base(from))), "attic/"+path.Base(from)))
		case 5:
			r.put(files, r.pick(settingFiles...))
		default:
			if file := files[name]; file.Mode.IsRegular() {
				files[name] = &fstest.MapFile{Data: file.Data, Mode: file.Mode ^ 0o111}
			}
		}
		if len(files) == 0 {
			return before
		}
	}
	return files
}

func names(files fstest.MapFS) []string { return slices.Sorted(maps.Keys(files)) }

func (r Random) orFolder(name string) string {
	for strings.Contains(name, "/") && r.IntN(3) == 0 {
		name = path.Dir(name)
	}
	return name
}

// move renames a file or a folder. With no new name it deletes it.
func move(files fstest.MapFS, from, to string) {
	for _, name := range names(files) {
		if file := files[name]; file != nil && strings.HasPrefix(name+"/", from+"/") {
			delete(files, name)
			if to != "" {
				set(files, to+name[len(from):], file)
			}
		}
	}
}

// set puts a file in place of whatever is in its way.
func set(files fstest.MapFS, name string, file *fstest.MapFile) {
	maps.DeleteFunc(files, func(other string, _ *fstest.MapFile) bool {
		return strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/")
	})
	files[name] = file
}

func (r Random) add(files fstest.MapFS) {
	own := r.skillFolder(files) + "/" + r.pick(ownFiles...)
	switch r.IntN(10) {
	case 0:
		r.put(files, r.pick(r.pick(skillFolders...), r.pick(skillFolders...), ".", ".claude/skills")+r.pick("/SKILL.md", "/SKILL.md", "/skill.md"))
	case 1:
		r.put(files, r.pick(settingFiles...))
	case 2:
		r.link(files, r.pick(own, path.Dir(own)+"/more", r.pick(skillFolders...)+"/SKILL.md", r.pick(settingFiles[len(settingFiles)-4:]...)))
	case 3:
		r.link(files, r.pick(linkPaths...))
	case 4, 5, 6:
		r.put(files, own)
	default:
		r.put(files, r.pick(sharedFiles...))
	}
}

func (r Random) skillFolder(files fstest.MapFS) string {
	folders := []string{r.pick(skillFolders...)}
	for _, name := range names(files) {
		if path.Base(name) == "SKILL.md" {
			folders = append(folders, path.Dir(name))
		}
	}
	return r.pick(folders...)
}

// target returns a path from the root, which is more often there than not.
func (r Random) target(files fstest.MapFS) string {
	switch r.IntN(8) {
	case 0:
		return r.pick(slices.Concat(sharedFiles, sharedFolders)...)
	case 1:
		return r.skillFolder(files) + "/" + r.pick(ownFiles...)
	case 2:
		return r.pick(linkPaths...) + r.pick("", "/guide.md", "/SKILL.md", "/rates.md")
	}
	return r.orFolder(r.pick(append(names(files), "README.md")...))
}

func (r Random) link(files fstest.MapFS, name string) {
	target := r.target(files)
	if strings.HasSuffix(name, ".json") {
		target = "shared/" + path.Base(name)
		r.put(files, target)
	}
	set(files, path.Clean(name), &fstest.MapFile{Data: []byte(wayTo(name, target)), Mode: fs.ModeSymlink})
}

func wayTo(from, to string) string {
	return tree.Relative(filepath.Join(MemoryRoot, path.Dir(from)), filepath.Join(MemoryRoot, to))
}

func (r Random) rewrite(files fstest.MapFS, name string) {
	if file := files[name]; file.Mode.IsRegular() {
		files[name] = &fstest.MapFile{Data: []byte(r.text(files, name)), Mode: file.Mode}
	} else if !strings.HasSuffix(name, ".json") {
		r.link(files, name)
	}
}

func (r Random) put(files fstest.MapFS, name string) {
	mode := fs.FileMode(0o644)
	if strings.HasSuffix(name, ".sh") && r.IntN(3) > 0 {
		mode = 0o755
	}
	set(files, path.Clean(name), &fstest.MapFile{Data: []byte(r.text(files, name)), Mode: mode})
}

// Describe lists files for the message of a test that fails. It leaves out those that except has too.
func Describe(files, except fstest.MapFS) string {
	var text strings.Builder
	for _, name := range names(files) {
		if file := files[name]; file != except[name] {
			fmt.Fprintf(&text, "-- %s (%v) --\n%s\n", name, file.Mode, file.Data)
		}
	}
	for _, name := range names(except) {
		if files[name] == nil {
			fmt.Fprintf(&text, "-- %s is gone --\n", name)
		}
	}
	return text.String()
}
