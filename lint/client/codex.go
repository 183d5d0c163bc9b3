package client

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Codex reads three fields strictly, and repairs colons at any depth.
var Codex = &Client{
	ID: "codex", Name: "Codex", Version: "0.177.4",
	Search: Search{
		ProjectRoots: []string{".agents/skills", ".codex/skills"}, UserRoots: []string{".agents/skills", ".codex/skills"},
		OwnRoots: []string{".codex/skills"}, PluginFolder: ".codex-plugin",
		MaxDepth: 6, KeepsDuplicates: true, LoadsNested: true, SkipsLinkedFile: true, DropsPluginLinks: true,
		Moves: []Move{{Variable: "CODEX_HOME", Folder: ".codex"}}, PrefixesPlugins: true,
	},
	Sidecar:       codexSidecar,
	CatalogCaveat: "By default Codex shows the model only names and paths; this is with omit_skill_descriptions off.",
	Budgets: []Budget{{
		Case: "descriptions on", Unusual: true, Unit: "bytes", Limit: 21760, Effect: shortensDescriptions, overflow: shrinksAll,
		cost: func(v Verdict) int { return 2*len(v.Name) + len(v.Description) + len("- :  (file: r0//SKILL.md)\n") },
	}},
	fence:    fence{opens: firstLine(onceTrimmed), closes: nextLine(onceTrimmed)},
	dialect:  dialect{refuses: frontmatter.CollectionKey},
	repair:   codexRepair,
	verdict:  codexVerdict,
	settings: codexSettings,
}

func codexRepair(r *reading) string {
	blockIndent := -1
	return mapLines(r.yaml, func(line string) string {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if staysInBlock := strings.TrimSpace(line) == "" || indent > blockIndent; blockIndent >= 0 && staysInBlock {
			return line
		}
		blockIndent = -1
		key, rest, _ := strings.Cut(line, ":")
		if strings.TrimSpace(key) == "" || !search.HasAnyPrefix(rest, " ", "\t") {
			return line
		}
		value, comment := rest, ""
		if at := frontmatter.CommentIn(rest); at >= 0 {
			value, comment = rest[:at], " "+rest[at:]
		}
		switch value = strings.TrimSpace(value); {
		case startsWithQuote(value):
		case search.HasAnyPrefix(value, "|", ">"):
			blockIndent = indent
		case search.ContainsAny(value, ": ", ":\t"),
			search.HasAnyPrefix(value, "[", "{", "@", "`") && frontmatter.Parse(value).Err != nil:
			return key + ": " + singleQuoted(value) + comment
		}
		return line
	})
}

// codexTypeError checks the fields that Codex decodes.
func codexTypeError(r *reading) (Verdict, bool) {
	if v, bad := r.unparsed(); bad {
		return v, true
	}
	if r.fields.IsScalar() || r.fields.Is(frontmatter.List) {
		return skip(CauseYAML, "the frontmatter is not a map"), true
	}
	metadata := r.fields.Get("metadata")
	for _, repeated := range r.duplicates {
		isRead := slices.Contains([]string{"name", "description", "metadata"}, repeated.Key)
		isAtTop := isRead && slices.Contains(r.fields.Fields, repeated)
		isInMetadata := repeated.Key == "short-description" && slices.Contains(metadata.Entries(), repeated)
		if isAtTop || isInMetadata {
			return skip(CauseYAML, "`"+repeated.Key+"` is given twice"), true
		}
	}
	for _, key := range []string{"name", "description"} {
		if r.fields.Get(key).Is(frontmatter.List, frontmatter.Map) {
			return skipType(r.fields.Get, key, "a string"), true
		}
	}
	isLeftBlank := metadata.Is(frontmatter.Null) && metadata.Text == ""
	if !metadata.Is(frontmatter.Absent, frontmatter.Map) && !isLeftBlank {
		return skipField("metadata", "is not a map"), true
	}
	if metadata.Get("short-description").Is(frontmatter.List, frontmatter.Map) {
		return skipField("metadata", "has a `short-description` that is not a string"), true
	}
	return Verdict{}, false
}

// codexDecode is codexTypeError with a second try after the repair, which Codex makes for a wrong type too.
func codexDecode(r *reading) (Verdict, bool) {
	first, bad := codexTypeError(r)
	if !bad || !r.found {
		return first, bad
	}
	r.retry()
	if len(r.Frontmatter.Faults) > 0 {
		first.Cause = CauseYAML
	}
	_, bad = codexTypeError(r)
	return first, bad
}

func codexVerdict(r *reading) Verdict {
	// The start of a file that is too large may end within a character.
	switch isWhole := r.Size <= int64(len(r.text)); {
	case isWhole && !utf8.ValidString(r.text):
		return skip(CauseEncoding, "the file is not valid UTF-8")
	case strings.HasPrefix(r.text, source.BOM):
		return skip(CauseEncoding, "the file starts with a byte order mark")
	}
	if v, bad := codexDecode(r); bad {
		return v
	}
	v := loaded(cmp.Or(fold(r.fields.Get("name").Scalar()), fold(r.Folder)), fold(r.fields.Get("description").Scalar()))
	sidecar := cmp.Or(r.Sidecars[r.client], &SidecarReading{})
	switch {
	case utf8.RuneCountInString(v.Name) > 64:
		return skipField("name", "is over 64 characters")
	case v.Description == "":
		return skipField("description", "is missing or empty")
	case sidecar.Unloaded:
		return skip(CauseOptOut, "`policy.products` in agents/openai.yaml leaves Codex out")
	case sidecar.Hidden:
		v.hide("agents/openai.yaml turns implicit invocation off")
	}
	if chars.Head(v.Description, 1024) != v.Description {
		v.Description = chars.Head(v.Description, 1021) + "..."
		v.lose(Cut, CauseField("description"), "it cuts the description at 1,024 characters")
	}
	return v
}
