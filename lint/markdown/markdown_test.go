package markdown_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

const sample = "# Title\n\nSee [a](one.md), `[b](two.md)` and ![c][d].\n\n[d]: three.png\n\nSetext\n---\n\n- item\n\n  ```Sh\n  [e](four.md)\n  ```\n\n~~~\nnever closed\n"

func TestOutline(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		const before = "not: [markdown](zero.md)\n"
		text := before + strings.ReplaceAll(sample, "\n", lineEnd)
		outline, err := markdown.Parse(text, source.Span{Start: len(before), End: len(text)})
		if err != nil {
			t.Fatal(err)
		}
		links := slices.DeleteFunc([]string{"zero.md", "one.md", "two.md", "three.png", "four.md"},
			func(name string) bool { return !outline.IsDestination(strings.Index(text, name)) })
		if !slices.Equal(links, []string{"one.md", "three.png"}) {
			t.Errorf("%q: the links are %v", lineEnd, links)
		}
		inBlock := strings.Index(text, "four.md")
		if block := outline.BlockAt(inBlock); block.Language != "sh" || block.Unclosed || !outline.Blocks[1].Unclosed || outline.HeadingAbove(inBlock) != "Setext" {
			t.Errorf("%q: got %+v", lineEnd, outline)
		}
	}
}

func TestOnlyQuadraticTextIsRefused(t *testing.T) {
	for text, want := range map[string]error{
		strings.Repeat("- ", 100_000) + "x":                     markdown.ErrTooComplex,
		strings.Repeat(">", 200_000):                            markdown.ErrTooComplex,
		strings.Repeat(strings.Repeat("[a](", 500)+"\n", 400):   markdown.ErrTooComplex,
		strings.Repeat("[a]: b\n", 100_000):                     markdown.ErrTooComplex,
		strings.Repeat("- See [this](a.md) and `that`.\n", 3e4): nil,
		strings.Repeat("| a | [b](c.md) | <br> |\n", 3e4):       nil,
	} {
		if _, err := markdown.Parse(text, source.Span{End: len(text)}); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", text, err, want)
		}
	}
}
