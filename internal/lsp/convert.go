package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// An editor names a file by URI, and a place by line and UTF-16 unit. The linter has paths and byte offsets.

// pathOf returns the absolute path of a file URI, or "" if it names no file that can be reached from here.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return ""
	}
	path := parsed.Path
	if filepath.VolumeName(path[1:]) != "" { // /C:/ on Windows
		path = path[1:]
	}
	// Only Windows has paths to another host, such as \\wsl.localhost\Ubuntu.
	if parsed.Host != "" && parsed.Host != "localhost" {
		if path = "//" + parsed.Host + path; filepath.VolumeName(path) == "" {
			return ""
		}
	}
	return filepath.Clean(filepath.FromSlash(path))
}

func fileURI(path string) string {
	path = filepath.ToSlash(path)
	if share, onAnotherHost := strings.CutPrefix(path, "//"); onAnotherHost {
		host, rest, _ := strings.Cut(share, "/")
		return (&url.URL{Scheme: "file", Host: host, Path: "/" + rest}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
}

// lineSpan is File.Line with a byte order mark as part of the first line, as an editor that sends one counts it.
func lineSpan(file *source.File, n int) source.Span {
	line := file.Line(n)
	if n == 1 {
		line.Start = 0
	}
	return line
}

func toPosition(file *source.File, offset int) position {
	offset = min(offset, len(file.Text))
	n, _ := file.LineAt(offset)
	return position{n - 1, chars.UTF16Len(file.Text[lineSpan(file, n).Start:offset])}
}

func toRange(file *source.File, span source.Span) textRange {
	return textRange{toPosition(file, span.Start), toPosition(file, span.End)}
}

// toOffset takes a position past the end of its line or of the file to mean that end.
func toOffset(file *source.File, p position) int {
	line := lineSpan(file, min(max(p.Line, 0), len(file.Text)+1)+1)
	units := 0
	for i, r := range line.In(file.Text) {
		if units >= p.Character {
			return line.Start + i
		}
		units += utf16.RuneLen(r)
	}
	return line.End
}
