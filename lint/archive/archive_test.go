package archive_test

import (
	"archive/zip"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/linttest"
)

// entry is written without compression. change, if set, edits its header.
type entry struct {
	name, content string
	change        func(*zip.FileHeader)
}

func zipOf(t testing.TB, entries ...entry) string {
	var out strings.Builder
	writer := zip.NewWriter(&out)
	for _, e := range entries {
		size := uint64(len(e.content))
		header := &zip.FileHeader{Name: e.name, CRC32: crc32.ChecksumIEEE([]byte(e.content)), CompressedSize64: size, UncompressedSize64: size}
		if e.change != nil {
			e.change(header)
		}
		w, err := writer.CreateRaw(header)
		linttest.Must(t, err)
		_, err = io.WriteString(w, e.content)
		linttest.Must(t, err)
	}
	linttest.Must(t, writer.Close())
	return out.String()
}

func TestRefusals(t *testing.T) {
	one := func(name string, change func(*zip.FileHeader)) string {
		return zipOf(t, entry{name, "some text", change})
	}
	many := make([]entry, archive.MaxEntries/2+1)
	for i := range many {
		many[i].name = strconv.Itoa(i) + "/a"
	}
	for _, c := range []struct{ want, raw string }{
		{"not a zip", ""},
		{"not a zip", one("a/b", nil)[:50]},
		{"leaves the archive", one("a/../../b", nil)},
		{"leaves the archive", one(`..\b`, nil)},
		{"leaves the archive", one("/a/b", nil)},
		{"leaves the archive", one(`C:\a`, nil)},
		{"is a link", one("a/b", func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink) })},
		{"is encrypted", one("a/b", func(h *zip.FileHeader) { h.Flags = 1 })},
		{"checksum", one("a/b", func(h *zip.FileHeader) { h.CRC32++ })},
		{"cannot be unpacked", one("a/b", func(h *zip.FileHeader) { h.UncompressedSize64 = 3 })},
		{"unsupported compression", one("a/b", func(h *zip.FileHeader) { h.Method = 14 })},
		{"64 MB", one("a/b", func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 })},
		{"overlap", one("a/b", func(h *zip.FileHeader) { h.CompressedSize64 = 1 << 20 })},
		{"more than 1,000 bytes", one(strings.Repeat("a/", 600)+"b", nil)},
		{"two entries", zipOf(t, entry{name: "a/b"}, entry{name: "./a/b"})},
		{"two entries", zipOf(t, entry{name: "a"}, entry{name: "a/b"})},
		{"10,000 files and folders", zipOf(t, many...)},
	} {
		if _, err := archive.Open(c.raw); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want an error with %q, got %v", c.want, err)
		}
	}
}

func TestZipsOfFinderAndWindows(t *testing.T) {
	files, err := archive.Open(zipOf(t,
		entry{name: `a\`}, entry{name: `a\run.sh`, content: "#!/bin/sh\n"}, entry{name: "a\\caf\x82.md", content: "text"},
		entry{name: "__MACOSX/a/._run.sh"}, entry{name: "a/.DS_Store"},
	))
	linttest.Must(t, err)
	if want := []string{"a/run.sh", "a/café.md"}; !slices.Equal(files.Names, want) {
		t.Fatalf("got %q, want %q", files.Names, want)
	}
	for name, want := range map[string]fs.FileMode{"a/run.sh": 0o755, "a/café.md": 0o644} {
		if info, err := fs.Stat(files, name); err != nil || info.Mode() != want {
			t.Errorf("%s: got %v and %v, want the mode %v", name, info, err, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	written := []archive.File{{Name: "a/run", Content: "date\n", Executable: true}, {Name: "a/发票.sh", Content: "#!/bin/sh\r\n"}}
	packed, err := archive.Zip(written)
	linttest.Must(t, err)
	files, err := archive.Open(string(packed))
	linttest.Must(t, err)
	for _, want := range written {
		content, err := fs.ReadFile(files, want.Name)
		linttest.Must(t, err)
		info, err := fs.Stat(files, want.Name)
		linttest.Must(t, err)
		if got := (archive.File{Name: want.Name, Content: string(content), Executable: info.Mode()&0o111 != 0}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
