package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/cli"
	"github.com/skilllint/skilllint/lint/linttest"
)

// The language server gets its baseline and its skeleton from the command line's code.
func TestLanguageServerFollowsTheConfiguration(t *testing.T) {
	const text = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice.\n---\n\nSee [it](old.md).\n"
	root := linttest.Repository(t, text)
	t.Chdir(root)
	if code := cli.Main("", []string{"--write-baseline", "known.json"}, cli.Streams{Out: io.Discard, Err: io.Discard}); code != 0 {
		t.Fatalf("exit %d", code)
	}
	linttest.Must(t, os.WriteFile(".skilllint.yaml", []byte("baseline: known.json\n"), 0o666))

	type object = map[string]any
	var in, out bytes.Buffer
	send := func(id any, method string, params object) {
		fields := object{"method": method, "params": params}
		if id != nil {
			fields["id"] = id
		}
		body, err := json.Marshal(fields)
		linttest.Must(t, err)
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	document := func(folder, text string) object {
		path := "/" + strings.TrimPrefix(filepath.ToSlash(root), "/") + "/skills/" + folder + "/SKILL.md"
		return object{"textDocument": object{"uri": (&url.URL{Scheme: "file", Path: path}).String(), "text": text}}
	}
	send(1, "initialize", object{})
	send(nil, "textDocument/didOpen", document("invoices", text+"See [it](new.md).\n"))
	send(nil, "textDocument/didOpen", document("tax-rates", ""))
	send(2, "textDocument/codeAction", document("tax-rates", ""))
	send(3, "shutdown", object{})
	code := cli.Main("", []string{"lsp"}, cli.Streams{In: &in, Out: &out, Err: io.Discard})
	for part, want := range map[string]bool{"new.md": true, "old.md": false, `---\nname: tax-rates\n`: true} {
		if code != 0 || strings.Contains(out.String(), part) != want {
			t.Errorf("exit %d, and %q is wanted: %v\n%s", code, part, want, &out)
		}
	}
}
