package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/rules"
)

type object = map[string]any

const saved = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice.\n---\n\nWrite one row per line item.\n"

// editor queues messages about one skill, whose file on disk is good.
type editor struct {
	bytes.Buffer
	testing.TB
	root, uri string
}

func open(tb testing.TB, text string) *editor {
	root := linttest.Repository(tb, "-- my skills/.claude/skills/invoices/SKILL.md --\n"+saved)
	path := filepath.ToSlash(filepath.Join(root, "my skills/.claude/skills/invoices/SKILL.md"))
	e := &editor{TB: tb, root: root, uri: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	e.send("start", "initialize", object{})
	e.send("", "textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": text}})
	return e
}

// send queues a request, or with no id a notification.
func (e *editor) send(id, method string, params object) {
	if params["textDocument"] == nil {
		params["textDocument"] = object{"uri": e.uri}
	}
	fields := object{"method": method, "params": params}
	if id != "" {
		fields["id"] = id
	}
	linttest.Must(e, writeMessage(e, fields))
}

func (e *editor) replace(at textRange, text string) {
	e.send("", "textDocument/didChange", object{"contentChanges": []object{{"range": at, "text": text}}})
}

func (e *editor) serve(out io.Writer) bool {
	clean, err := Serve(e, out, "test", func() (*Workspace, error) {
		all := func(findings []*lint.Finding) []*lint.Finding { return findings }
		return &Workspace{linttest.Linter(rules.All(), e.root, nil), all, func() error { return nil }, nil}, nil
	})
	linttest.Must(e, err)
	return clean
}

// finish returns each result or error code by id, and each set of diagnostics in turn.
func (e *editor) finish() (answers map[string]string, published [][]diagnostic) {
	e.send("end", "shutdown", object{})
	e.send("", "exit", object{})
	var out bytes.Buffer
	if !e.serve(&out) {
		e.Error("the exit is not clean")
	}
	answers = map[string]string{}
	for reader := bufio.NewReader(&out); ; {
		body, err := readBody(reader)
		if err != nil {
			return answers, published
		}
		var m struct {
			ID     string
			Result json.RawMessage
			Error  *responseError
			Params *struct{ Diagnostics []diagnostic }
		}
		switch linttest.Must(e, json.Unmarshal(body, &m)); {
		case m.Params != nil:
			published = append(published, m.Params.Diagnostics)
		case m.Error != nil:
			answers[m.ID] = fmt.Sprint(m.Error.Code)
		default:
			answers[m.ID] = string(m.Result)
		}
	}
}

func span(line, from, to int) textRange { return textRange{position{line, from}, position{line, to}} }

func TestDiagnosticsFollowUnsavedTextInUTF16(t *testing.T) {
	e := open(t, strings.ReplaceAll(saved, "\n", "\r\n"))
	e.replace(span(5, 0, 5), "😀請 [a](gone.md)")
	e.replace(span(5, 8, 15), "SKILL.md")
	_, published := e.finish()
	if len(published) != 3 || len(published[0])+len(published[2]) > 0 || len(published[1]) != 1 || published[1][0].Range != span(5, 8, 15) {
		t.Errorf("got %+v", published)
	}
}

func TestCodeActions(t *testing.T) {
	const text = "---\nname: invoices\ndescription: 😀 Use when: the user shares an invoice\nmetadata:\n  version: 1.10\n---\nBody\n"
	e := open(t, text)
	e.send("actions", "textDocument/codeAction", object{"range": span(2, 0, 0)})
	answers, _ := e.finish()
	var actions []codeAction
	linttest.Must(t, json.Unmarshal([]byte(answers["actions"]), &actions))
	var got []string
	for _, action := range actions {
		if strings.HasPrefix(action.Title, "Suppress") {
			continue
		}
		var edits []source.Edit
		file := &source.File{Text: text}
		for _, edit := range action.Edit.Changes[e.uri] {
			edits = append(edits, source.Replace(source.Span{Start: toOffset(file, edit.Range.Start), End: toOffset(file, edit.Range.End)}, edit.NewText))
		}
		got = append(got, action.Kind+source.Apply(text, edits))
	}
	one := strings.NewReplacer("😀", `"😀`, "an invoice", `an invoice"`).Replace(text)
	if want := []string{quickFix + one, fixAll + strings.Replace(one, "1.10", `"1.10"`, 1)}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHoverCompletionAndLens(t *testing.T) {
	e := open(t, strings.Replace(saved, "---\n\n", "effort: \n\n---\n[a](gone.md)\n", 1))
	e.send("field", "textDocument/hover", object{"position": position{1, 2}})
	e.send("finding", "textDocument/hover", object{"position": position{6, 6}})
	e.send("keys", "textDocument/completion", object{"position": position{4, 0}})
	e.send("values", "textDocument/completion", object{"position": position{3, 8}})
	e.send("body", "textDocument/completion", object{"position": position{7, 0}})
	e.send("lens", "textDocument/codeLens", object{})
	answers, _ := e.finish()
	for id, want := range map[string]string{
		"field": "**name**", "finding": "**link-missing**", "keys": `"argument-hint: "`, "values": `"high"`, "body": "[]", "lens": "12 of 5,000 body tokens",
	} {
		if !strings.Contains(answers[id], want) {
			t.Errorf("%s: got %s, want %s", id, answers[id], want)
		}
	}
	if strings.Contains(answers["keys"], `"label":"name"`) {
		t.Error("a field that is there already is offered")
	}
}

func TestMalformedMessagesAreSurvived(t *testing.T) {
	e := open(t, saved)
	e.WriteString("Content-Length: 5\r\n\r\n{nope" + "junk\r\nContent-Length: -1\r\n\r\n")
	e.send("params", "textDocument/hover", object{"position": "here"})
	e.send("method", "textDocument/rename", object{})
	e.send("closed", "textDocument/hover", object{"textDocument": object{"uri": "untitled:1"}})
	e.replace(textRange{position{900, 9}, position{-3, -3}}, "[a](gone.md)")
	e.send("far", "textDocument/completion", object{"position": position{1 << 40, -1}})
	answers, published := e.finish()
	for id, want := range map[string]any{"": parseError, "params": invalidParams, "method": methodNotFound, "closed": "null", "far": "[]"} {
		if answers[id] != fmt.Sprint(want) {
			t.Errorf("%q: got %s, want %v", id, answers[id], want)
		}
	}
	if len(published) != 2 || len(published[1]) != 1 {
		t.Errorf("got %+v", published)
	}
}

// BenchmarkEdit times a keystroke, up to its diagnostics and the code lens that an editor then asks for.
func BenchmarkEdit(b *testing.B) {
	for _, sections := range []int{60, 500} {
		var text strings.Builder
		text.WriteString(saved)
		for i := range sections {
			fmt.Fprintf(&text, "\n## Step %d\n\nRead [the step before](#step-%d), then run `scripts/total.py --row %d` and compare the sum with the invoice's own.\n", i, i, i*7919)
		}
		b.Run(fmt.Sprintf("%dKB", text.Len()/1000), func(b *testing.B) {
			e := open(b, text.String())
			for i := range b.N {
				e.replace(span(5, 0, 5), fmt.Sprintf("w%04d", i%10000))
				e.send("lens", "textDocument/codeLens", object{})
			}
			b.ResetTimer()
			e.serve(io.Discard)
		})
	}
}
