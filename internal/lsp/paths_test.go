package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const bundle = withColumns + "-- skills/invoices/references/tax rates.md --\n-- skills/invoices/scripts/total.py --\n-- skills/invoices/.env --\n"

func TestDefinitionAndLinks(t *testing.T) {
	s := start(t, withSkill+"😀 [order](references/columns.md#Order), `scripts/total.py`, [gone](gone.md)\n"+bundle, invoices)
	for character, want := range map[int]string{4: columns + ":2", 20: columns + ":2", 45: "skills/invoices/scripts/total.py:0", 1: "", 70: ""} {
		var at location
		s.ask("textDocument/definition", invoices, object{"position": position{6, character}}, &at)
		got := ""
		if at.URI != "" {
			got = fmt.Sprintf("%s:%d", s.name(at.URI), at.Range.Start.Line)
		}
		if got != want {
			t.Errorf("%d: got %q, want %q", character, got, want)
		}
	}
	var links []documentLink
	s.ask("textDocument/documentLink", invoices, object{}, &links)
	want := []documentLink{{span(6, 11, 38), s.uri(columns) + "#L3"}, {span(6, 42, 58), s.uri("skills/invoices/scripts/total.py")}}
	if !slices.Equal(links, want) {
		t.Errorf("got %+v", links)
	}
}

func TestCompletion(t *testing.T) {
	s := start(t, withSkill+bundle, invoices, columns)
	for _, c := range []struct{ name, typed, want string }{
		{invoices, "[a](", "[a](references/ [a](scripts/"},
		{invoices, "[a](references/t", "[a](references/columns.md [a](references/tax%20rates.md"},
		{invoices, "[a](references/columns.md#", "[a](references/columns.md#columns [a](references/columns.md#order"},
		{invoices, "実行`scripts/", "実行`scripts/total.py"},
		{invoices, "${CLAUDE_SKILL_DIR}/scripts/", "${CLAUDE_SKILL_DIR}/scripts/total.py"},
		{invoices, "[a](https://a.example/", ""},
		{invoices, "[a](/", ""},
		{invoices, "[a](../../../", ""},
		{invoices, "Read it (", ""},
		{columns, "[a](../scripts/", "[a](../scripts/total.py"},
		{columns, "`scripts/", "`scripts/total.py"},
	} {
		s.write(c.name, saved+c.typed)
		var items []completionItem
		s.ask("textDocument/completion", c.name, object{"position": position{6, 99}}, &items)
		var got []string
		for _, item := range items {
			var action offered
			action.Edit.Changes = map[string][]textEdit{s.uri(c.name): {*item.TextEdit}}
			got = append(got, strings.TrimPrefix(s.edited(action)[c.name], saved))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q", c.typed, got)
		}
		s.tell("textDocument/didClose", c.name, object{})
		delete(s.texts, c.name)
		s.open(c.name)
	}
}

func TestAValueIsCompletedWithItsSpace(t *testing.T) {
	const name = ".claude/skills/invoices/SKILL.md"
	s := start(t, "-- "+name+" --\n"+saved, name)
	for column, want := range map[int]string{7: " low", 8: "low"} {
		typed := "effort: "[:column]
		s.write(name, strings.Replace(saved, "---\n\n", typed+"\n---\n", 1))
		var items []completionItem
		s.ask("textDocument/completion", name, object{"position": position{3, len(typed)}}, &items)
		if len(items) == 0 || items[0].InsertText != want {
			t.Errorf("%q: got %+v", typed, items)
		}
	}
}
