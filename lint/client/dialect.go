package client

import (
	"errors"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// dialect is how a client's YAML parser differs from libyaml, which yaml.v3 follows.
type dialect struct {
	// refuses holds what libyaml accepts and this parser does not.
	refuses frontmatter.Quirk
	// accepts holds rewrites that make libyaml accept what this parser does.
	accepts []func(yaml string) string
	// merges is set when << copies in the fields of another map.
	merges bool
}

// npmYAML is the `yaml` package.
var npmYAML = dialect{
	refuses: frontmatter.DuplicateKey | frontmatter.UnindentedWrap | frontmatter.GluedComment,
	accepts: []func(string) string{controlCharacters, frontmatter.WithoutSurrogatePairs, tabsOnEmptyLines},
}

// jsYAML4 is the `js-yaml` package.
var jsYAML4 = dialect{
	refuses: frontmatter.DuplicateKey | frontmatter.CustomTag, merges: true,
	accepts: []func(string) string{unicodeLineEnds, frontmatter.WithoutSurrogatePairs, tabsOnEmptyLines},
}

var errRefused = errors.New("the client's parser refuses this")

// needsRewriting is false for what libyaml reads cleanly, unless it has a tab, on which the parsers differ.
func needsRewriting(yaml string, document *frontmatter.Document) bool {
	return document.Err != nil || strings.Contains(yaml, "\t")
}

// parse reads YAML as this parser does. It looks in parsed first, and adds to it.
func (d dialect) parse(yaml string, parsed map[string]*frontmatter.Document) *frontmatter.Document {
	if document := parsed[yaml]; document != nil && !needsRewriting(yaml, document) {
		return d.judge(document)
	}
	for _, rewrite := range d.accepts {
		yaml = rewrite(yaml)
	}
	document := parsed[yaml]
	if document == nil {
		document = frontmatter.Parse(yaml)
		restoreControlCharacters(document.Root)
		parsed[yaml] = document
	}
	return d.judge(document)
}

// judge returns what this parser makes of a document that libyaml has read.
func (d dialect) judge(document *frontmatter.Document) *frontmatter.Document {
	if document.Quirks&d.refuses != 0 {
		return &frontmatter.Document{Err: errRefused}
	}
	if base := document.Root.Get("<<"); d.merges && base.Is(frontmatter.Map) {
		return &frontmatter.Document{Root: frontmatter.NewMap(slices.Concat(base.Fields, document.Root.Fields))}
	}
	return document
}

// parseAlone parses a part of the YAML.
func (d dialect) parseAlone(yaml string) *frontmatter.Document {
	return d.parse(yaml, map[string]*frontmatter.Document{})
}

// standIn moves a control character into a private-use plane, where libyaml lets it through.
const standIn = 0x100000

func controlCharacters(yaml string) string {
	return strings.Map(func(r rune) rune {
		if frontmatter.IsUnprintable(r) && r < 0xfffe {
			return standIn + r
		}
		return r
	}, yaml)
}

// unicodeLineEnds is controlCharacters for those that only YAML 1.1 takes for line ends.
func unicodeLineEnds(yaml string) string {
	return strings.Map(func(r rune) rune {
		if frontmatter.IsOldLineEnd(r) {
			return standIn + r
		}
		return r
	}, yaml)
}

func restoreControlCharacters(root *frontmatter.Value) {
	for _, field := range root.Entries() {
		field.Value.Text = strings.Map(func(r rune) rune {
			if r >= standIn && frontmatter.IsUnprintable(r-standIn) {
				return r - standIn
			}
			return r
		}, field.Value.Text)
	}
}

// tabsOnEmptyLines allows tabs before a comment, or on a line with nothing else.
func tabsOnEmptyLines(yaml string) string {
	return mapLines(yaml, func(line string) string {
		content := strings.TrimLeft(line, " \t")
		if isEmpty := content == "" || content[0] == '#'; isEmpty && strings.HasPrefix(line, "\t") {
			return content
		}
		return line
	})
}

// mapLines rewrites each line, and keeps its line end.
func mapLines(text string, rewrite func(line string) string) string {
	var edits []source.Edit
	for span, line := range source.Lines(text, source.Span{End: len(text)}) {
		if changed := rewrite(line); changed != line {
			edits = append(edits, source.Replace(span, changed))
		}
	}
	return source.Apply(text, edits)
}

// singleQuoted is how a client's repair makes a string of any text.
func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
