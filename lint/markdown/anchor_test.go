package markdown_test

import (
	"slices"
	"testing"

	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

func TestAnchors(t *testing.T) {
	const text = "# Tax & `VAT`\n## Notes\n## Notes 1\n## Notes\n## [請求書](a.md) <b>の</b>列 {#id}\n\nsnake_case\n---\n"
	outline, err := markdown.Parse(text, source.Span{End: len(text)})
	want := []string{"tax--vat", "notes", "notes-1", "notes-2", "請求書-の列", "snake_case"}
	if got := markdown.Anchors(outline.Headings); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
