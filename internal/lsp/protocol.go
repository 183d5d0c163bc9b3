package lsp

import (
	"encoding/json"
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
