package lsp

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// position counts from zero, in UTF-16 units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

// params holds the parameters of every method that is handled.
type params struct {
	TextDocument struct {
		URI, Text string
		Version   int
	}
	ContentChanges []struct {
		Range *textRange
		Text  string
	}
	Position position
	Range    textRange
	Context  struct {
		Only             []string
		TriggerCharacter string
	}
	Command   string
	Arguments json.RawMessage
	// Title and Data are those of a code action to resolve.
	Title        string
	Data         *sectionName
	Capabilities struct {
		TextDocument struct {
			CodeAction struct {
				ResolveSupport struct{ Properties []string }
			}
		}
	}
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type documentLink struct {
	Range  textRange `json:"range"`
	Target string    `json:"target"`
}

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type codeAction struct {
	Title       string         `json:"title"`
	Kind        string         `json:"kind"`
	Diagnostics []diagnostic   `json:"diagnostics,omitempty"`
	IsPreferred bool           `json:"isPreferred,omitempty"`
	Edit        *workspaceEdit `json:"edit,omitempty"`
	Command     *command       `json:"command,omitempty"`
	Data        *sectionName   `json:"data,omitempty"`
}

type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []any                 `json:"documentChanges,omitempty"`
}

type command struct {
	Title     string   `json:"title"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type completionItem struct {
	Label         string    `json:"label"`
	Kind          int       `json:"kind"`
	InsertText    string    `json:"insertText,omitempty"`
	Documentation markup    `json:"documentation,omitzero"`
	TextEdit      *textEdit `json:"textEdit,omitempty"`
}

// The kinds of completion item.
const (
	propertyItem = 10
	valueItem    = 12
	fileItem     = 17
	headingItem  = 18
	folderItem   = 19
)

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
