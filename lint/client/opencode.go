package client

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// OpenCode repairs top-level colons, and skips other faults without a word.
var OpenCode = &Client{
	ID: "opencode", Name: "OpenCode", Version: "1.19.5",
	Search: Search{
		ProjectRoots: []string{".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"},
		UserRoots: []string{
			".config/opencode/skills", ".config/opencode/skill", ".opencode/skills", ".claude/skills", ".agents/skills",
		},
		OwnRoots:    []string{".opencode/skills", ".opencode/skill", ".config/opencode/skills", ".config/opencode/skill"},
		LoadsNested: true, EntersDotFolders: true,
		Moves: []Move{{Variable: "XDG_CONFIG_HOME", Folder: ".config"}}, Reach: Upward, OwnRootsSkipDots: true, PicksAnyDuplicate: true,
	},
	BuiltIns: []string{"customize-opencode"},
	fence: fence{
		boms: 1,
		opens: firstLine(func(line string) bool {
			language, ok := strings.CutPrefix(line, "---")
			return ok && slices.Contains([]string{"", "yaml", "yml", "json"}, strings.ToLower(strings.TrimSpace(language)))
		}),
		closes: func(rest string) (source.Span, bool) {
			if closing, ok := dashesStartingLine(rest); ok {
				return closing, true
			}
			return source.At(len(rest)), true
		},
	},
	dialect: dialect{
		refuses: frontmatter.DuplicateKey | frontmatter.CustomTag, merges: true,
		accepts: []func(string) string{unicodeLineEnds, frontmatter.WithoutSurrogatePairs, jsYAML3},
	},
	repair:   openCodeRepair,
	verdict:  openCodeVerdict,
	settings: openCodeSettings,
}

var keyAfterQuotes = search.Pattern(`^([\w-]+:[ \t]+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^\[\]]*\]))[ \t]*([^\s:#'"].*:(?:\s.*)?)$`)

// jsYAML3 passes over a tab in the indentation, and starts a new key straight after a closing quote.
func jsYAML3(yaml string) string {
	return mapLines(yaml, func(line string) string {
		if content := strings.TrimLeft(line, " "); strings.HasPrefix(content, "\t") {
			line = line[:len(line)-len(content)] + strings.TrimLeft(content, " \t")
		}
		if strings.Count(line, ":") > 1 {
			return keyAfterQuotes().ReplaceAllString(line, "$1\n$2")
		}
		return line
	})
}

func openCodeRepair(r *reading) string {
	if _, plain := firstLine(exactly)(r.text); !plain || !strings.Contains(r.text, "\n---") {
		return r.yaml
	}
	return mapLines(r.yaml, func(line string) string {
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.TrimRight(key, " \t"), trimJS(value)
		isIdentifier := consistsOf(key, digits+"_") && !chars.IsDigit(key[0])
		if !isIdentifier || !strings.Contains(value, ":") || startsWithQuote(value) {
			return line
		}
		return key + ": |-\n  " + value
	})
}

func openCodeVerdict(r *reading) Verdict {
	if v, bad := r.unparsed(); bad {
		return v
	}
	name, description := r.fields.Get("name"), r.fields.Get("description")
	switch {
	case !isString(name):
		return skipType(r.fields.Get, "name", "a string")
	case !description.Is(frontmatter.String, frontmatter.Absent):
		return skipType(r.fields.Get, "description", "a string")
	}
	v := loaded(name.Text, description.Scalar())
	if description == nil {
		v.hide("it has no description")
	}
	return v
}
