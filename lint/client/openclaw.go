package client

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// OpenClaw repairs the description alone, and lists a skill only where the machine has what it requires.
var OpenClaw = &Client{
	ID: "openclaw", Name: "OpenClaw", Version: "2026.9.6", OptIn: true,
	Search: Search{
		ProjectRoots: []string{"skills", ".agents/skills"}, UserRoots: []string{".agents/skills", ".openclaw/skills"},
		OwnRoots: []string{".openclaw/skills"}, MaxDepth: 6, Reach: WorkingFolder,
		Moves:           []Move{{Variable: "OPENCLAW_STATE_DIR", Folder: ".openclaw", DropsSharedRoot: true}},
		SkipsLinkedFile: true, ConfinesProjectLinks: true,
	},
	Fields: []Field{
		disableModelInvocation, userInvocable, {Key: "homepage"}, {Key: "command-dispatch", Values: []string{"tool"}},
		{Key: "command-tool"}, {Key: "command-arg-mode", Values: []string{"raw"}},
	},
	Gate: openClawGate,
	Budgets: []Budget{{
		Unit: "characters", Limit: 18000, Reserved: 4300, Effect: shortensDescriptions, overflow: shrinksAll,
		cost: xmlEntry(150, 2),
	}},
	fence:    fence{boms: 1, anyLineEnd: true, opens: firstLine(withBlanks), closes: nextLine(withBlanks)},
	dialect:  npmYAML,
	repair:   openClawRepair,
	verdict:  openClawVerdict,
	settings: openClawSettings,
}

// topLevelEntry matches a top-level key, the rest of its line, and the indented lines below.
var topLevelEntry = search.Pattern(`(?m)^([\w-]+):[ \t]*([^\r\n]*)((?:\r?\n(?:[ \t][^\r\n]*)?\r?$)*)`)

var blockHeader = search.Pattern(`^[|>](?:[1-9][+-]?|[+-][1-9]?)?$`)

// openClawRepair quotes the first line of a description that does not parse, and of two other fields if it has a colon.
func openClawRepair(r *reading) string {
	return topLevelEntry().ReplaceAllStringFunc(r.yaml, func(whole string) string {
		parts := topLevelEntry().FindStringSubmatch(whole)
		key, value, below := parts[1], trimJS(parts[2]), parts[3]
		hasColon := slices.Contains([]string{"summary", "read_when"}, key) && strings.Contains(value, ": ")
		if key != "description" && !hasColon {
			return whole
		}
		if value == "" || blockHeader().MatchString(value) || npmYAML.parseAlone(whole).Root.Is(frontmatter.Map) {
			return whole
		}
		// The parser finds a quote to be open only as the next line starts, and it is that line which is tried.
		leavesQuoteOpen := startsWithQuote(value) && !strings.Contains(value[1:], value[:1])
		if leavesQuoteOpen && !strings.HasSuffix(r.yaml, whole) {
			return whole
		}
		return key + ": " + singleQuoted(unquoteOnce(value)) + below
	})
}

// openClawText is a field as OpenClaw holds it, which is always as a string.
func openClawText(r *reading, key string) string {
	value := r.fields.Get(key)
	if value == nil || value.IsScalar() {
		return trimJS(jsString(value))
	}
	written := ""
	for _, parts := range topLevelEntry().FindAllStringSubmatch(r.yaml, -1) {
		if parts[1] == key {
			written = unquoteOnce(trimJS(parts[2]))
		}
	}
	if !isSet(value) || strings.Contains(written, ":") {
		return written
	}
	return asJSON(value)
}

func openClawVerdict(r *reading) Verdict {
	if r.Size > 256_000 {
		return skip(CauseSize, "the file is over 256,000 bytes")
	}
	if v, bad := r.unparsed(); bad {
		return v
	}
	v := loaded(cmp.Or(openClawText(r, "name"), r.Folder), openClawText(r, "description"))
	if v.Description == "" {
		return skipField("description", "is missing or empty")
	}
	if off, _ := Truth(r.fields.Get("disable-model-invocation")); off {
		v.hide(modelInvocationOff)
	} else if gate := openClawGate(r.File.Text, r.Frontmatter.Fields.Field("metadata")); gate.OnlyIf != "" {
		v.Gated, v.Reason = true, "it is listed only if "+gate.OnlyIf
	}
	return v
}
