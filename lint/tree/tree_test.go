package tree_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint/tree"
)

var root, _ = filepath.Abs("/memory")

func at(name string) string { return filepath.Join(root, name) }

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
}

func sample() *tree.Tree {
	return tree.Empty().Mount(root, fstest.MapFS{
		"docs/Guide.md": {Data: []byte("guide")}, "docs/run.sh": {Data: []byte("wc"), Mode: 0o755},
		"large.txt": {Data: make([]byte, tree.MaxFileSize+1)}, "pipe": {Mode: fs.ModeNamedPipe},
		"a/manual": link("../docs"), "a/again": link("manual/Guide.md"), "a/dead": link("gone"), "a/out": link("../.."), "a/loop": link("loop"),
	})
}

func names(files *tree.Tree, dir string) string {
	entries, _ := files.List(at(dir))
	var found []string
	for _, e := range entries {
		found = append(found, e.Name)
	}
	return strings.Join(found, " ")
}

func TestReadSaysWhyItCannot(t *testing.T) {
	for name, want := range map[string]error{
		"docs/Guide.md": nil, "gone": fs.ErrNotExist, "docs": tree.ErrNotRegular, "pipe": tree.ErrNotRegular, "large.txt": tree.ErrTooLarge,
	} {
		if _, _, err := sample().Read(at(name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestResolve(t *testing.T) {
	for relative, want := range map[string]tree.Target{
		"../docs/Guide.md":  {Path: at("docs/Guide.md"), Kind: tree.File},
		"again":             {Path: at("docs/Guide.md"), Kind: tree.File},
		"manual/../docs/":   {Path: at("docs"), Kind: tree.Dir},
		"Manual/guide.md":   {Path: at("docs/Guide.md"), Kind: tree.File, Respelled: "manual/Guide.md"},
		"dead":              {Path: at("a/dead")},
		"loop":              {Path: at("a/loop")},
		"again/below/it.md": {Path: at("docs/Guide.md/below/it.md")},
	} {
		if got := sample().Resolve(at("a"), relative); got != want {
			t.Errorf("%s: got %+v, want %+v", relative, got, want)
		}
	}
}

func TestFollowWithin(t *testing.T) {
	for name, want := range map[string]error{"a/again": nil, "a/dead": tree.ErrDangling, "a/loop": tree.ErrDangling, "a/out": tree.ErrOutside} {
		if _, err := sample().FollowWithin(root, at(name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestOverlay(t *testing.T) {
	below := sample()
	files := below.With(tree.Overlay{at("docs/run.sh"): tree.Text("ls"), at("docs/Guide.md"): {}, at("pipe"): {}}).
		With(tree.Overlay{at("pipe/deep/new.md"): tree.Text("new"), at("never/there.md"): {}})
	for dir, want := range map[string]string{".": "a docs large.txt pipe", "docs": "run.sh", "pipe": "deep", "pipe/deep": "new.md"} {
		if got := names(files, dir); got != want {
			t.Errorf("%s has %q, want %q", dir, got, want)
		}
	}
	if info, _ := files.Stat(at("docs/run.sh")); info != (tree.Info{Kind: tree.File, Size: 2, Executable: true}) {
		t.Errorf("an edited file is %+v", info)
	}
	if text, _, _ := files.Read(files.Follow(at("a/manual/run.sh")).Path); text != "ls" {
		t.Errorf("through a link it has %q", text)
	}
	if files.Follow(at("a/again")).Kind != tree.Missing || names(below, "docs") != "Guide.md run.sh" {
		t.Error("a file that is taken away has to be gone above, and still there below")
	}
}

func TestATraceSeesTheChangesThatMatter(t *testing.T) {
	edit := func(name string) tree.Overlay { return tree.Overlay{at(name): tree.Text("new")} }
	changes := map[string]tree.Overlay{
		"edit": edit("docs/Guide.md"), "add": edit("docs/new.md"), "deep": edit("new/deep/x.md"),
		"delete": {at("docs/Guide.md"): {}}, "relink": {at("a/manual"): {Kind: tree.Link, Content: "."}},
	}
	for name, c := range map[string]struct {
		look func(*tree.Tree)
		want []string
	}{
		"content":        {func(f *tree.Tree) { _, _, _ = f.Read(at("docs/Guide.md")) }, []string{"edit", "delete"}},
		"listing":        {func(f *tree.Tree) { _, _ = f.List(at("docs")) }, []string{"add", "delete"}},
		"through links":  {func(f *tree.Tree) { f.Resolve(root, "a/again") }, []string{"delete", "relink"}},
		"missing file":   {func(f *tree.Tree) { f.Resolve(root, "docs/NEW.md") }, []string{"add"}},
		"missing folder": {func(f *tree.Tree) { f.Resolve(root, "new/deep") }, []string{"deep"}},
		"a name":         {func(f *tree.Tree) { f.NoteSearchFor("X.md") }, []string{"deep"}},
	} {
		var trace tree.Trace
		c.look(sample().Traced(&trace))
		for change, overlay := range changes {
			if got := trace.Sees(overlay.Changes(sample())); got != slices.Contains(c.want, change) {
				t.Errorf("%s after %s: got %t", name, change, got)
			}
		}
	}
}

func TestFoldersComeAndGoWithTheirFiles(t *testing.T) {
	changes := tree.NewChanges()
	changes.Move(at("old/deep/x.md"))
	changes.Move(at("docs/Guide.md"))
	changes.AddFolders(sample(), root)
	for name, want := range map[string]bool{"old": true, "old/deep": true, "docs": false} {
		if got := changes.Touch(at(name), tree.Presence); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
