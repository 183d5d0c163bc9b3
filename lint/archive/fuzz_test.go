package archive_test

import (
	"io/fs"
	"testing"

	"github.com/skilllint/skilllint/lint/archive"
)

// FuzzOpen holds an archive that is accepted to having only files that can be read, and that stay inside it.
func FuzzOpen(f *testing.F) {
	f.Add(zipOf(f, entry{name: "invoices/SKILL.md", content: "a"}, entry{name: `invoices\scripts\run.sh`, content: "#!"}))
	f.Add(zipOf(f, entry{name: "./a//b"}, entry{name: "a/"}, entry{name: "__MACOSX/a"}))
	f.Fuzz(func(t *testing.T, raw string) {
		opened, err := archive.Open(raw)
		if err != nil {
			return
		}
		for _, name := range opened.Names {
			if _, err := fs.ReadFile(opened, name); err != nil || !fs.ValidPath(name) {
				t.Errorf("%q: %v", name, err)
			}
		}
	})
}
