package frontmatter

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Quirk is something that yaml.v3 accepts and some other parser does not.
type Quirk uint8

// The quirks, as bits.
const (
	DuplicateKey Quirk = 1 << iota
	CustomTag
	HugeInteger
	// UnindentedWrap is a quoted or bracketed value that continues no deeper than its key.
	UnindentedWrap
	// GluedComment is a # straight after a closing quote or bracket.
	GluedComment
	CollectionKey
)

// maxDuplicates is more repeated keys than any report shows.
const maxDuplicates = 500

// Document is the result of parsing YAML.
type Document struct {
	// Root is nil when the text is empty or Err is set.
	Root *Value
	Err  error
	// ErrAt is the line that Err is about. Only ParseFile sets it.
	ErrAt  source.Span
	Quirks Quirk
	// Duplicates holds each field that repeats an earlier key of its map.
	Duplicates []Field
}

// Stand-ins of as many characters for two things that are valid YAML, and that yaml.v3 alone
// rejects: the escape \/, and a question mark after a word inside [brackets].
const (
	escapedSlash = "\U000F005C\U000F002F"
	questionMark = "\U000F003F"
)

func withStandIns(text string) string {
	if strings.Contains(text, `\/`) {
		text = strings.NewReplacer(`\\`, `\\`, `\/`, escapedSlash).Replace(text)
	}
	var edits []source.Edit
	for at := range search.Occurrences(text, "?") {
		if at > 0 && text[at-1] > ' ' {
			edits = append(edits, source.Replace(source.Range(at, 1), questionMark))
		}
	}
	return source.Apply(text, edits)
}

func withoutStandIns(scalar *yaml.Node) string {
	slash := `\/`
	if scalar.Style&yaml.DoubleQuotedStyle != 0 {
		slash = "/"
	}
	return strings.ReplaceAll(strings.ReplaceAll(scalar.Value, questionMark, "?"), escapedSlash, slash)
}

// Parse reads YAML as libyaml does. Spans are offsets in text.
func Parse(text string) *Document { return parse(text, func(offset int) int { return offset }) }

// parse is Parse with the spans that origin makes of the offsets in text.
func parse(text string, origin func(int) int) *Document {
	decoder := yaml.NewDecoder(strings.NewReader(withStandIns(text)))
	var first, second yaml.Node
	switch err := decoder.Decode(&first); {
	case errors.Is(err, io.EOF):
		return &Document{}
	case err != nil:
		return &Document{Err: withoutLocation(err)}
	case !errors.Is(decoder.Decode(&second), io.EOF):
		return &Document{Err: errors.New("text follows the end of the YAML document")}
	}
	c := converter{text: text, origin: origin, document: &Document{}, line: 1, column: 1}
	c.document.Root = c.convert(first.Content[0], -1)
	return c.document
}

// withoutLocation drops yaml.v3's line number, which is often wrong.
func withoutLocation(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if _, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(message, "line ") {
		message = rest
	}
	return errors.New(message)
}
