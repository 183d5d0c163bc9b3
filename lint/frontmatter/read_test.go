package frontmatter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
)

func TestValidYAMLHasNoFaults(t *testing.T) {
	for _, yaml := range []string{
		"description: Converts invoices. # keep it short",
		"description: Converts invoices  # TODO reword.",
		"description: Reviews C# and F# code at https://a.example/b#c",
		"description: &text Converts invoices\nmetadata:\n  summary: *text",
		"description: \"One\\nTwo \\\"quoted\\\" a\\/b C:\\\\new\"",
		"description: >-\n  Use when: asked\n\n  # not a comment\n  \tindented\n  ---\n  end",
		"triggers: [what is this?, how much?]",
		"tags: [\n  a, # first\n  \"b]\"\n]",
		"hooks:\n  Stop:\n    - hooks:\n        - command: |\n            echo a: b\n    - matcher: \"*\"",
		"metadata:\n  {\n    \"a\": {\"b\": 1},\n  }",
		"tags:\n- a\n- b: c\n  d: e",
		"Last updated: 2026-03-01\n作者: 张三",
		"allowed-tools:\n  - Bash(git:*)\n  - mcp__a:b",
		"color: #fff\nissue: fixes #12",
		"tags: [\n" + strings.Repeat("  a,\n", 600) + "]",
		"description: \"One\n" + strings.Repeat("  more\n", 600) + "  end\"",
	} {
		if b := frontmatter.Read("---\n" + yaml + "\n---\nBody\n"); b.Faults != nil || b.Fields == nil {
			t.Errorf("%q: %+v", yaml, b.Faults)
		}
	}
}

func TestPositionsAreInTheOriginal(t *testing.T) {
	const text = "---\r\nname：发票\r\ndescription: Say \"it's\": \\now\r\nmetadata:\r\n\tversion: 1.10\r\n---\r\n"
	b := frontmatter.Read(text)
	for want, v := range map[string]*frontmatter.Value{
		"发票": b.Fields.Get("name"), `Say "it's": \now`: b.Fields.Get("description"), "1.10": b.Fields.Get("metadata").Get("version"),
	} {
		if v.Scalar() != want || v.Span.In(text) != want {
			t.Errorf("got %q at %q, want %q", v.Scalar(), v.Span.In(text), want)
		}
	}
}

func TestSyntaxErrorIsOnItsLine(t *testing.T) {
	const text = "---\nname: a\ndescription: b\nmetadata:\n    x: [1]\n  y: 2\nlicense: MIT\n---\n"
	if b := frontmatter.Read(text); len(b.Faults) != 1 || b.Faults[0].Span.In(text) != "y: 2" {
		t.Errorf("got %+v", b.Faults)
	}
}

func TestLastOfRepeatedKeysCounts(t *testing.T) {
	var yaml strings.Builder
	for size := range 40 {
		fmt.Fprintf(&yaml, "k%d: first\n", size)
		d := frontmatter.Parse(yaml.String() + "k0: last\n")
		if d.Root.Get("k0").Scalar() != "last" || len(d.Duplicates) != 1 || d.Root.Get("other") != nil {
			t.Errorf("with %d other keys: got %+v", size, d)
		}
	}
}

func TestScalarReadsBack(t *testing.T) {
	for _, text := range []string{"plain", "2048", "yes", "a: b", "#1", `it's "both"`, `C:\new`, "", "null", "[a]"} {
		if v := frontmatter.Parse("k: " + frontmatter.Scalar(text)).Root.Get("k"); !v.Is(frontmatter.String) || v.Text != text {
			t.Errorf("%q reads back as %+v", text, v)
		}
	}
}

// None of these keys ends the search for the bracket above it.
func BenchmarkManyOpenBrackets(b *testing.B) {
	text := "---\n" + strings.Repeat("é: [a\n", 20_000) + "---\n"
	for b.Loop() {
		frontmatter.Read(text)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range linttest.Cases(f, "../../testdata", "edge") {
		if len(c.Raw()) < 400 {
			f.Add(c.Raw())
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		b := frontmatter.Read(text)
		spans := []source.Span{b.YAML, b.Body}
		for _, fault := range b.Faults {
			spans = append(spans, fault.Span)
			for _, edit := range fault.Edits {
				spans = append(spans, edit.Span)
			}
		}
		for _, field := range b.Fields.Entries() {
			spans = append(spans, field.KeySpan, field.Value.Span)
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(text) {
				t.Fatalf("%v is not a span of the text", span)
			}
		}
		if b.Fields == nil && b.Faults == nil {
			t.Fatal("there are no fields, and no fault says why")
		}
	})
}
