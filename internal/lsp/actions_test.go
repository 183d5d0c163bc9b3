package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
)

// fixOn returns the one fix on a line.
func (s *session) fixOn(name string, line int) offered {
	s.Helper()
	actions := s.actions(name, line)
	maps.DeleteFunc(actions, func(title string, _ offered) bool {
		return strings.HasPrefix(title, "Suppress") || strings.HasPrefix(title, "Apply all")
	})
	if len(actions) != 1 {
		s.Fatalf("the fixes are %v, for %v", slices.Collect(maps.Keys(actions)), s.shown)
	}
	return slices.Collect(maps.Values(actions))[0]
}

func TestAFixInAReferenceFile(t *testing.T) {
	s := start(t, withSkill+"Read references/columns.md.\n"+withColumns+"See [tax](Tax.md).\n-- skills/invoices/references/tax.md --\n", columns)
	want := map[string]string{columns: strings.Replace(s.text(columns), "Tax.md", "tax.md", 1)}
	if got := s.edited(s.fixOn(columns, 3)); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFixThatRenames(t *testing.T) {
	const misnamed = "skills/invoices/skill.md"
	s := start(t, "-- "+misnamed+" --\n"+saved, misnamed)
	steps := s.fixOn(misnamed, 0).Edit.DocumentChanges
	if len(steps) != 1 || steps[0].Kind != "rename" || steps[0].OldURI != s.uri(misnamed) || steps[0].NewURI != s.uri(invoices) {
		t.Errorf("got %+v", steps)
	}
}

func TestFixesOnDisk(t *testing.T) {
	const script = "skills/invoices/scripts/total.sh"
	run := withSkill + "Run `./scripts/total.sh`.\n"
	for name, archive := range map[string]string{
		"mode":      run + "-- " + script + " --\n#!/bin/sh\nwc -l\n-- tool (executable) --\n",
		"line ends": run + "-- " + script + " (executable) --\n#!/bin/sh«U+000D»\nwc -l«U+000D»\n",
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, archive, invoices, script)
			where, line := script, 0
			if len(s.shown[invoices]) > 0 {
				where, line = invoices, 6
			}
			command := s.fixOn(where, line).Command
			s.tell("textDocument/didClose", script, object{})
			s.ask("workspace/executeCommand", "", object{"command": command.Command, "arguments": command.Arguments}, nil)
			info, err := os.Stat(filepath.Join(s.root, script))
			linttest.Must(t, err)
			delete(s.texts, script)
			if info.Mode()&0o100 == 0 || s.text(script) != "#!/bin/sh\nwc -l\n" {
				t.Errorf("got %v, %q", info.Mode(), s.text(script))
			}
			s.expect(invoices)
		})
	}
}

func TestSuppressions(t *testing.T) {
	const home = "/Users/mkhan/tax.csv"
	for _, c := range []struct {
		name, archive, where string
		line                 int
		rule, want           string
	}{
		{invoices, "| a | [b](gone.md) |\n", "on this line", 6, "link-missing", "| <!-- skilllint-disable-line link-missing -->\n"},
		{invoices, "## [b](gone.md)\n", "on this line", 6, "link-missing", "<!-- skilllint-disable-next-line link-missing -->\n## [b]"},
		{invoices, "```sh\nls\ncat " + home + "\n```\n", "on this line", 8, "path-home", "<!-- skilllint-disable-next-line path-home -->\n```sh"},
		{invoices, "«1300×Keep every row. »\n", "in this file", 5, "body-tokens", "---\n# skilllint-disable body-tokens\nname:"},
		{
			columns, "Read references/columns.md.\n" + withColumns + "[b](gone.md)\n",
			"in this file", 3, "link-missing", ")\n\n<!-- skilllint-disable link-missing -->\n",
		},
		{
			"skills/invoices/scripts/a.py", "Run `python3 scripts/a.py`.\n-- skills/invoices/scripts/a.py --\nif True:\n    open('" + home + "')\n",
			"on this line", 1, "path-home", ":\n    # skilllint-disable-next-line path-home\n    open",
		},
	} {
		s := start(t, withSkill+c.archive, c.name)
		s.expect(c.name, c.rule)
		got := s.edited(s.actions(c.name, c.line)["Suppress "+c.rule+" "+c.where])[c.name]
		if !strings.Contains(got, c.want) {
			t.Fatalf("got %q, want %q in it", got, c.want)
		}
		s.write(c.name, got)
		s.expect(c.name)
	}
}

func TestACommentThatWouldJoinAFieldIsNotOffered(t *testing.T) {
	s := start(t, withSkill, invoices)
	s.write(invoices, "---\nname: invoices\ndescription: |\n  Use when the user shares an invoice.\n  Read /Users/mkhan/tax.csv.\n---\nAdd.\n")
	if got := slices.Collect(maps.Keys(s.actions(invoices, 4))); !slices.Equal(got, []string{"Suppress path-home in this file"}) {
		t.Errorf("got %q", got)
	}
}

func TestMovingASection(t *testing.T) {
	const title = "Move this section to references/"
	for _, properties := range [][]string{nil, {"edit"}} {
		s := connect(t, withSkill)
		s.ask("initialize", "", object{"capabilities": object{"textDocument": object{
			"codeAction": object{"resolveSupport": object{"properties": properties}},
		}}}, nil)
		s.open(invoices)
		s.write(invoices, saved+"## Rates\nNot saved yet.\n## Steps\nConvert $ARGUMENTS.\n")
		if len(s.actions(invoices, 7))+len(s.actions(invoices, 8)) > 0 {
			t.Error("a move is offered in prose, or for a section that has to stay")
		}
		action := s.actions(invoices, 6)[title]
		if properties != nil {
			s.ask("codeAction/resolve", "", object{"title": title, "data": action.Data}, &action)
		}
		got := s.edited(action)
		if got["skills/invoices/references/rates.md"] != "# Rates\nNot saved yet.\n" || !strings.Contains(got[invoices], "(references/rates.md)") {
			t.Errorf("got %q", got)
		}
		if first := action.Edit.DocumentChanges[1]; first.Kind != "create" {
			t.Errorf("the new file starts with %+v", first)
		}
	}
}

func TestSkeleton(t *testing.T) {
	const title = "Start from a skeleton"
	s := start(t, withSkill, invoices, "skills/mail/SKILL.md")
	s.write("skills/mail/SKILL.md", "\n")
	if got := s.edited(s.actions("skills/mail/SKILL.md", 0)[title]); got["skills/mail/SKILL.md"] != "the skeleton of mail" {
		t.Errorf("got %q", got)
	}
	if _, isOffered := s.actions(invoices, 0)[title]; isOffered {
		t.Error("it is offered in place of text")
	}
}

func TestACommentForAScriptStaysOffItsFirstLine(t *testing.T) {
	for _, text := range []string{"#!/bin/sh", "#!/bin/sh\n"} {
		d := &document{file: &source.File{Path: "total.sh", Text: text}}
		got := source.Apply(text, d.fileComment(&lint.Finding{Rule: &lint.Rule{ID: "credential"}}))
		if got != "#!/bin/sh\n# skilllint-disable credential\n" {
			t.Errorf("%q became %q", text, got)
		}
	}
}
