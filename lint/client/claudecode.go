package client

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// ClaudeCode loads nearly anything, and drops every field when the YAML is beyond its repair.
var ClaudeCode = &Client{
	ID: "claude-code", Name: "Claude Code", Version: "2.1.358",
	Search: Search{
		ProjectRoots: []string{".claude/skills"}, UserRoots: []string{".claude/skills"}, OwnRoots: []string{".claude/skills"},
		PluginFolder: ".claude-plugin", MaxDepth: 1, UserBeatsProject: true, EntersDotFolders: true, IgnoresRootSkill: true,
		CommandsFolder: "commands", Reach: Upward, PrefixesPlugins: true, NamesByFolder: true,
		Moves: []Move{{Variable: "CLAUDE_CONFIG_DIR", Folder: ".claude"}},
	},
	BudgetVariable: "SLASH_COMMAND_TOOL_CHAR_BUDGET",
	Body: Body{
		RunsCommands: true, ReplacesArguments: true, SparesAwk: true, VariablePrefix: "CLAUDE_",
		Variables: []Variable{
			{"${CLAUDE_SKILL_DIR}", SkillFolder}, {"${CLAUDE_PLUGIN_ROOT}", PluginFolder},
			{"${CLAUDE_PLUGIN_DATA}", OtherFolder}, {"${CLAUDE_PROJECT_DIR}", OtherFolder},
		},
	},
	Runtime:         claudeRuntime,
	EndsAtAnyDashes: true,
	Fields: []Field{
		argumentHint, disableModelInvocation, userInvocable, whenToUse, arguments, disallowedTools, model, effort, hooks, paths,
		{Key: "context", Values: []string{"inline", "fork"}, Help: "`fork` runs the skill in a subagent; `inline` does not."},
		{Key: "agent", Help: "The type of subagent for `context: fork`."},
		{Key: "background", Shape: Switch, Help: "Whether the skill runs in the background."},
		{Key: "shell", Values: []string{"bash", "powershell"}, Help: "The shell for the body's load-time commands."},
	},
	BuiltIns: []string{
		"add-dir", "agents", "batch", "claude-api", "clear", "code-review", "compact", "config", "context", "cost", "debug",
		"doctor", "exit", "export", "help", "hooks", "init", "insights", "login", "logout", "loop", "mcp", "memory", "model",
		"permissions", "plan", "plugin", "rename", "resume", "review", "rewind", "security-review", "simplify", "skills",
		"status", "tasks", "update-config", "usage",
	},
	ReservedNames: []string{"claude-api", "workflow-authoring"},
	Budgets: []Budget{
		{Case: "1M context", Unit: "characters", Limit: 30000, Reserved: 6450, Effect: dropsDescriptions, cost: claudeCost},
		{
			Case: "200k context", Unusual: true, Unit: "characters", Limit: 8000, Reserved: 6450,
			Effect: dropsDescriptions, cost: claudeCost,
		},
	},
	fence:    fence{boms: 1, opens: firstLine(withBlanks), closes: dashesAnywhere},
	dialect:  dialect{refuses: frontmatter.UnindentedWrap | frontmatter.GluedComment, accepts: npmYAML.accepts, merges: true},
	repair:   claudeRepair,
	verdict:  claudeVerdict,
	settings: claudeSettings,
}

// claudeRepair first leaves the values of CRLF lines alone. If that is not enough it quotes
// them too, unless one of them might have been meant as YAML.
func claudeRepair(r *reading) string {
	yaml := r.yaml
	if strings.HasSuffix(r.head(), "\r\n---") {
		yaml += "\r"
	}
	var cautious, thorough []string
	mightBeYAML := false
	for line := range strings.SplitSeq(yaml, "\n") {
		content := strings.TrimLeft(line, "\t")
		line = strings.Repeat("  ", len(line)-len(content)) + content
		bare, isCRLF := strings.CutSuffix(line, "\r")
		quoted := line
		if key, value, ok := claudeQuotable(bare); ok {
			quoted = key + ": " + singleQuoted(value)
			if !isCRLF {
				line = quoted
			} else if resemblesYAML().MatchString(value) {
				mightBeYAML = true
			}
		}
		cautious, thorough = append(cautious, line), append(thorough, quoted)
	}
	first := strings.Join(cautious, "\n")
	if mightBeYAML || r.client.dialect.parse(first, r.parsed).Err == nil {
		return first
	}
	return strings.Join(thorough, "\n")
}

var resemblesYAML = search.Pattern(`^(?:[|>&!"'#]|\*[\w-]+(?:\s|$)|\{[^{]|\[[^\[*]*$)|\s#`)

// claudeQuotable splits a line whose value Claude Code would put in quotes.
func claudeQuotable(line string) (key, value string, ok bool) {
	key, rest, _ := strings.Cut(line, ":")
	value = strings.TrimLeft(rest, " \t")
	isEntry := consistsOf(key, "_-") && value != "" && value != rest
	hasSyntax := strings.Contains(value, ": ") || strings.ContainsAny(value, "{}[]*&#!|>%@`")
	if !isEntry || !hasSyntax || sameQuoteAtBothEnds(value) {
		return "", "", false
	}
	if strings.ContainsAny(value[:1], `["'`) {
		d := frontmatter.Parse(value)
		return key, value, d.Quirks&frontmatter.GluedComment != 0 || !d.Root.Is(frontmatter.List, frontmatter.String)
	}
	return key, value, true
}

func claudeVerdict(r *reading) Verdict {
	switch {
	case r.Size > 1_000_000:
		return skip(CauseSize, "the file is over 1,000,000 bytes")
	case len(r.yaml) > 64<<10:
		return skip(CauseSize, "the frontmatter is over 64 KiB")
	case r.Folder == "synced" || r.Folder == "anthropic-skills" || strings.ContainsAny(r.Folder, "<>"):
		return skip(CauseFolderName, "it does not allow this folder name")
	}
	v := claudeLoaded(r)
	if off, _ := Truth(r.fields.Get("disable-model-invocation")); off {
		v.hide(modelInvocationOff)
	} else if waitsForPaths(r.fields.Get("paths")) {
		v.hide(waitingForPaths)
	}
	lastField := "description"
	if when := strings.TrimSpace(commaJoined(r.fields.Get("when_to_use"))); when != "" && !v.Hidden {
		v.Description, lastField = v.Description+" - "+when, "when_to_use"
	}
	v.Description = strings.TrimSpace(claudeSpaces(claudeEscapes(v.Description)))
	v.Description = strings.ReplaceAll(strings.ReplaceAll(v.Description, "<", "&lt;"), ">", "&gt;")
	if isLonger(v.Description, 1536) {
		v.Description = headUTF16(v.Description, 1535) + "…"
		v.lose(Cut, CauseField(lastField), "it cuts the text at 1,536 characters")
	}
	return v
}

// claudeLoaded returns the verdict with the description, or with what Claude Code takes for want of one.
func claudeLoaded(r *reading) Verdict {
	v := loaded(r.Folder, trimJS(jsString(r.fields.Get("description"))))
	endsMidLine := r.found && !strings.HasSuffix(r.head(), "\n---")
	if v.Description != "" {
		if endsMidLine && len(r.yaml) < len(r.Frontmatter.YAML.In(r.File.Text)) {
			v.lose(Cut, CauseFence, "it ends the frontmatter at the first `---`")
		}
		return v
	}
	v.Description = claudeFallback(r.body)
	switch {
	case !r.found || endsMidLine:
		v.lose(Replaced, CauseFence, "it misses the frontmatter and shows a line of the file")
	case r.broken:
		v.lose(Replaced, CauseYAML, "it drops every field and shows a line of the body")
	default:
		v.lose(Replaced, CauseField("description"), "it finds no description and shows a line of the body")
	}
	return v
}

var claudeEscapes = withoutEscapes(`[ -/]*[0-~]`)

// neededJoiner matches a joiner inside an emoji, or in a script that is written with them.
var neededJoiner = search.Pattern(`[^\x00-\x{5ff}\pC\pZ][\x{200c}\x{200d}][^\x00-\x{5ff}\pC\pZ]`)

// claudeSpaces turns each run of invisible characters into a space.
func claudeSpaces(text string) string {
	if isPlain(text) {
		return text
	}
	if !search.ContainsAny(text, "\u200c", "\u200d") {
		return spaceForRuns(text, isInvisible)
	}
	var out strings.Builder
	for {
		match := neededJoiner().FindStringIndex(text)
		if match == nil {
			return out.String() + spaceForRuns(text, isInvisible)
		}
		joiner := match[0] + strings.IndexAny(text[match[0]:], "\u200c\u200d")
		end := joiner + len("\u200d")
		out.WriteString(spaceForRuns(text[:joiner], isInvisible) + text[joiner:end])
		text = text[end:]
	}
}

// waitsForPaths reports whether `paths` has a glob that does not match everything.
func waitsForPaths(globs *frontmatter.Value) bool {
	if !globs.Is(frontmatter.String, frontmatter.List) {
		return false
	}
	return slices.ContainsFunc(strings.Split(commaJoined(globs), ","), func(glob string) bool {
		glob = strings.TrimSuffix(strings.TrimSpace(glob), "/**")
		return glob != "" && glob != "**"
	})
}

func claudeFallback(body string) string {
	line, _, _ := strings.Cut(trimJS(body), "\n")
	line = chars.Valid(trimJS(line))
	if title := strings.TrimLeft(line, "#"); title != line && strings.TrimLeft(title, " \t") != title {
		line = strings.TrimSpace(title)
	}
	switch {
	case line == "":
		return "Skill"
	case chars.UTF16Len(line) > 100:
		return headUTF16(line, 97) + "..."
	}
	return line
}

// claudeCost counts "- name: description\n", with wide characters double.
func claudeCost(v Verdict) int {
	cost := len(v.Name) + len("- : \n")
	for _, r := range v.Description {
		cost++
		if r > 0x1000 && isWide(r) { // none below is, and the table is slow
			cost++
		}
	}
	return cost
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
