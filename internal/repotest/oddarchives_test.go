//go:build linux

package repotest

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/linttest"
)

// entry is a file of a zip. With copies, each has its number in place of the № in its name.
type entry struct {
	name, text string
	copies     int
	mode       fs.FileMode
}

var packedSkill = entry{name: "invoices/SKILL.md", text: head}

var oddArchives = map[string]func(testing.TB) []byte{
	"zip-bomb":          zipOf(packedSkill, entry{name: "invoices/№.txt", text: "«10000000×0»", copies: 30}),
	"zip-full-of-data":  zipOf(packedSkill, entry{name: "invoices/data.txt", text: "«6000000×a b c d e\n»"}),
	"zip-full-of-prose": zipOf(packedSkill, entry{name: "invoices/references/№.md", text: "«30000×Total the invoices by month.\n\n»", copies: 70}),
	"zip-huge-skill":    zipOf(entry{name: packedSkill.name, text: head + "«12000000×word »"}),
	"zip-100000-files":  zipOf(packedSkill, entry{name: "invoices/№", copies: 100_000}),
	"zip-9000-files":    zipOf(packedSkill, entry{name: "invoices/references/№.md", text: "# Rates\n", copies: 9000}),
	"zip-4000-skills":   zipOf(entry{name: "s№/SKILL.md", text: head, copies: 4000}),
	"zip-deep":          zipOf(packedSkill, entry{name: "invoices/№/" + strings.Repeat("a/", 450) + "SKILL.md", text: head, copies: 20}),
	"zip-link":          zipOf(packedSkill, entry{name: "invoices/up", text: "../..", mode: fs.ModeSymlink}),
	"zip-escape":        zipOf(packedSkill, entry{name: "invoices/../../out.md"}),
	"zip-twice":         zipOf(packedSkill, packedSkill),
	"zip-empty":         zipOf(),
	"zip-cut-short":     func(t testing.TB) []byte { return zipOf(packedSkill)(t)[:100] },
	"zip-damaged": func(t testing.TB) []byte {
		data := zipOf(packedSkill)(t)
		data[60]++
		return data
	},
}

func zipOf(entries ...entry) func(testing.TB) []byte {
	return func(t testing.TB) []byte {
		var out bytes.Buffer
		writer := zip.NewWriter(&out)
		for _, e := range entries {
			text := linttest.Expand(e.text)
			for i := range max(e.copies, 1) {
				header := &zip.FileHeader{Name: strings.ReplaceAll(e.name, "№", strconv.Itoa(i))}
				if text != "" {
					header.Method = zip.Deflate
				}
				header.SetMode(e.mode | 0o644)
				file, err := writer.CreateHeader(header)
				linttest.Must(t, err)
				_, err = io.WriteString(file, text)
				linttest.Must(t, err)
			}
		}
		linttest.Must(t, writer.Close())
		return out.Bytes()
	}
}
