package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

// session is an editor that gets each answer before it goes on. It names files by their path in a repository.
type session struct {
	testing.TB
	root   string
	server *server
	out    bytes.Buffer
	// texts holds that of each open file, and shown the ids of its diagnostics.
	texts map[string]string
	shown map[string][]string
}

func connect(tb testing.TB, archive string) *session {
	s := &session{TB: tb, root: linttest.Repository(tb, archive), texts: map[string]string{}, shown: map[string][]string{}}
	s.server = newServer(&s.out, "test", func() (*Workspace, error) {
		return &Workspace{
			Linter: linttest.Linter(rules.All(), s.root, nil), Err: func() error { return nil },
			NotBaselined: func(findings []*lint.Finding) []*lint.Finding { return findings },
			Skeleton:     func(name, _ string) string { return "the skeleton of " + name },
		}, nil
	})
	return s
}

func start(tb testing.TB, archive string, names ...string) *session {
	s := connect(tb, archive)
	s.ask("initialize", "", object{}, nil)
	for _, name := range names {
		s.open(name)
	}
	return s
}

func (s *session) uri(name string) string { return fileURI(filepath.Join(s.root, name)) }

func (s *session) name(uri string) string { return tree.Relative(s.root, pathOf(uri)) }

// text returns a file as the editor has it.
func (s *session) text(name string) string {
	if text, isOpen := s.texts[name]; isOpen {
		return text
	}
	data, _ := os.ReadFile(filepath.Join(s.root, name))
	return string(data)
}

func (s *session) exchange(id json.RawMessage, method, name string, params object, result any) (failure *responseError) {
	if params["textDocument"] == nil {
		params["textDocument"] = object{"uri": s.uri(name)}
	}
	raw, err := json.Marshal(params)
	linttest.Must(s, err)
	s.server.receive(message{id, method, raw})
	for reader := bufio.NewReader(&s.out); ; {
		body, err := readBody(reader)
		if err != nil {
			return failure
		}
		m := struct {
			Result any
			Error  *responseError
			Params *struct {
				URI         string
				Diagnostics []diagnostic
			}
		}{Result: result}
		linttest.Must(s, json.Unmarshal(body, &m))
		if failure = m.Error; m.Params == nil {
			continue
		}
		var ids []string
		for _, d := range m.Params.Diagnostics {
			ids = append(ids, d.Code)
		}
		s.shown[s.name(m.Params.URI)] = ids
	}
}

func (s *session) tell(method, name string, params object) {
	s.exchange(nil, method, name, params, nil)
}

func (s *session) ask(method, name string, params object, result any) {
	s.Helper()
	if failure := s.exchange(json.RawMessage("1"), method, name, params, result); failure != nil {
		s.Fatalf("%s: %+v", method, failure)
	}
}

func (s *session) open(name string) {
	s.texts[name] = s.text(name)
	s.tell("textDocument/didOpen", name, object{"textDocument": object{"uri": s.uri(name), "text": s.texts[name]}})
}

func (s *session) write(name, text string) {
	s.texts[name] = text
	s.tell("textDocument/didChange", name, object{"contentChanges": []object{{"text": text}}})
}

func (s *session) expect(name string, ids ...string) {
	s.Helper()
	if got, isPublished := s.shown[name]; !isPublished || !slices.Equal(got, ids) {
		s.Errorf("%s has %v, want %v", name, got, ids)
	}
}

// offered is a code action as an editor reads it.
type offered struct {
	Title   string
	Command *command
	Data    any
	Edit    struct {
		Changes         map[string][]textEdit
		DocumentChanges []struct {
			Kind, URI, OldURI, NewURI string
			TextDocument              struct{ URI string }
			Edits                     []textEdit
		}
	}
}

// actions returns those on a line, by title.
func (s *session) actions(name string, line int) map[string]offered {
	var list []offered
	s.ask("textDocument/codeAction", name, object{"range": span(line, 0, 0)}, &list)
	byTitle := map[string]offered{}
	for _, action := range list {
		byTitle[action.Title] = action
	}
	return byTitle
}

// edited returns the text of each file that an action edits.
func (s *session) edited(action offered) map[string]string {
	texts := map[string]string{}
	apply := func(uri string, changes []textEdit) {
		file := &source.File{Text: s.text(s.name(uri))}
		var edits []source.Edit
		for _, c := range changes {
			edits = append(edits, source.Replace(source.Span{Start: toOffset(file, c.Range.Start), End: toOffset(file, c.Range.End)}, c.NewText))
		}
		texts[s.name(uri)] = source.Apply(file.Text, edits)
	}
	for uri, changes := range action.Edit.Changes {
		apply(uri, changes)
	}
	for _, step := range action.Edit.DocumentChanges {
		if step.Kind == "" {
			apply(step.TextDocument.URI, step.Edits)
		}
	}
	return texts
}
