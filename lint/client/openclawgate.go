package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// openClawNeeds holds the keys of `requires`, with how a sentence joins their names and what it says of one and of several.
var openClawNeeds = []struct{ key, conjunction, one, several string }{
	{"bins", "and", "is on PATH", "are on PATH"},
	{"anyBins", "or", "is on PATH", "is on PATH"},
	{"env", "and", "is set", "are set"},
	{"config", "and", "is on in its settings", "are on in its settings"},
}

// gateReader reads metadata.openclaw.
type gateReader struct {
	// prefix is the path of the settings, such as metadata.openclaw.
	prefix     string
	conditions []string
	mistakes   []Mistake
}

func openClawGate(text string, metadata frontmatter.Field) Gate {
	if !isString(metadata.Value) {
		return readGate(text, metadata)
	}
	// OpenClaw takes JSON in a string too. Positions in it are not the file's.
	inner := frontmatter.Parse(metadata.Value.Text).Root
	if inner == nil || !inner.Bracketed {
		return Gate{}
	}
	return Gate{OnlyIf: readGate("", frontmatter.Field{Value: inner}).OnlyIf}
}

func readGate(text string, metadata frontmatter.Field) Gate {
	settings := metadata.Value.Field("openclaw")
	if !isSet(settings.Value) {
		settings = metadata.Value.Field("clawdbot")
	}
	if !isSet(settings.Value) {
		return Gate{}
	}
	g := gateReader{prefix: "metadata." + settings.Key}
	switch {
	case !settings.Value.Is(frontmatter.Map):
		g.ignores(settings.Span(), "", "it must be a map")
	case !survivesAsLine(text, metadata):
		g.ignores(metadata.KeySpan, "", "on the line of `metadata` it must be JSON that ends there, so start it on the next line")
	default:
		g.readSystems(settings.Value.Field("os"))
		g.readRequires(settings.Value)
	}
	return Gate{OnlyIf: strings.Join(g.conditions, ", and "), Mistakes: g.mistakes}
}

// survivesAsLine reports whether OpenClaw can read `metadata`. If a colon follows the key on its line,
// OpenClaw takes that line alone, and parses it as JSON5.
func survivesAsLine(text string, metadata frontmatter.Field) bool {
	if text == "" || !metadata.Value.Bracketed {
		return true
	}
	line, _, _ := strings.Cut(text[metadata.KeySpan.End:], "\n")
	if strings.Count(line, ":") < 2 {
		return true
	}
	return metadata.Value.Span.End <= metadata.KeySpan.End+len(line) && quotesEveryString(metadata.Value)
}

func quotesEveryString(v *frontmatter.Value) bool {
	if v.Alias {
		return false
	}
	bare := func(inner *frontmatter.Value) bool { return !quotesEveryString(inner) }
	if slices.ContainsFunc(v.Items, bare) || slices.ContainsFunc(v.Fields, func(f frontmatter.Field) bool { return bare(f.Value) }) {
		return false
	}
	return v.Quoted || !isText(v)
}

func (g *gateReader) ignores(at source.Span, path, why string) {
	g.mistakes = append(g.mistakes, Mistake{at, fmt.Sprintf("OpenClaw ignores %s; %s", phrase.Quote(g.prefix+path), why)})
}

// names reads a list, or a string with commas.
func (g *gateReader) names(field frontmatter.Field, path string) (names []string) {
	if isSet(field.Value) && !isOneOrMany(field.Value, (*frontmatter.Value).IsScalar) {
		g.ignores(field.Span(), path, "it must be a list of names")
		return nil
	}
	for name := range strings.SplitSeq(commaJoined(field.Value), ",") {
		if name = trimJS(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (g *gateReader) readSystems(os frontmatter.Field) {
	systems := g.names(os, ".os")
	if systems == nil {
		return
	}
	g.conditions = append(g.conditions, "the system is "+phrase.FirstFew(systems, "or"))
	for _, system := range systems {
		// Node has names for other systems too, so only the usual misnomers are reported.
		if meant, ok := systemMisnomers[strings.ToLower(system)]; ok && system != meant && !slices.Contains(systems, meant) {
			message := fmt.Sprintf("OpenClaw calls that system `%s`, so %s never matches", meant, phrase.Quote(system))
			g.mistakes = append(g.mistakes, Mistake{os.Span(), message})
		}
	}
}

var systemMisnomers = map[string]string{
	"darwin": "darwin", "macos": "darwin", "mac": "darwin", "osx": "darwin",
	"linux": "linux", "win32": "win32", "windows": "win32", "win": "win32",
}

func (g *gateReader) readRequires(settings *frontmatter.Value) {
	always, requires := settings.Field("always"), settings.Field("requires")
	if isSet(always.Value) && !always.Value.Is(frontmatter.Bool) {
		g.ignores(always.Span(), ".always", "it must be `true` or `false`, without quotes")
	}
	if isSet(requires.Value) && !requires.Value.Is(frontmatter.Map) {
		g.ignores(requires.Span(), ".requires", "it must be a map, such as `bins: [jq]`")
	}
	var keys []string
	for _, need := range openClawNeeds {
		keys = append(keys, need.key)
		names, verb := g.names(requires.Value.Field(need.key), ".requires."+need.key), need.several
		if len(names) == 1 {
			verb = need.one
		}
		if names != nil && !always.Value.IsTrue() {
			g.conditions = append(g.conditions, phrase.FirstFew(names, need.conjunction)+" "+verb)
		}
	}
	for _, field := range requires.Value.Entries() {
		if !slices.Contains(keys, field.Key) {
			g.ignores(field.KeySpan, ".requires."+field.Key, "it knows only "+phrase.FirstFew(keys, "and"))
			return
		}
	}
}
