package client

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// ClaudeCode loads nearly anything, and drops every field when the YAML is beyond its repair.
var ClaudeCode = &Client{
	ID: "claude-code", Name: "Claude Code", Version: "2.1.358",
	Search: Search{
		ProjectRoots: []string{".claude/skills"}, UserRoots: []string{".claude/skills"}, OwnRoots: []string{".claude/skills"},
		PluginFolder: ".claude-plugin", MaxDepth: 1, UserBeatsProject: true, EntersDotFolders: true, IgnoresRootSkill: true,
		CommandsFolder: "commands",
	},
	Body: Body{
		RunsCommands: true, ReplacesArguments: true, SparesAwk: true, VariablePrefix: "CLAUDE_",
		Variables: []Variable{
			{"${CLAUDE_SKILL_DIR}", SkillFolder}, {"${CLAUDE_PLUGIN_ROOT}", PluginFolder},
			{"${CLAUDE_PLUGIN_DATA}", OtherFolder}, {"${CLAUDE_PROJECT_DIR}", OtherFolder},
		},
	},
	EndsAtAnyDashes: true,
	Fields: []Field{
		argumentHint, disableModelInvocation, userInvocable,
		{Key: "when_to_use", Shape: TextOrList, Help: "Appended to the description. The two are cut at 1,536 characters."},
		{Key: "arguments", Shape: TextOrList, Help: "Names for the arguments, which the body can use as `$name`."},
		{Key: "disallowed-tools", Shape: TextOrList, Help: "Tools that the skill may not use."},
		{Key: "model", Help: "The model to use while the skill is active, or `inherit`."},
		{Key: "effort", Values: []string{"low", "medium", "high", "xhigh", "max"}, Help: "The reasoning effort while the skill is active."},
		{Key: "context", Values: []string{"fork"}, Help: "`fork` runs the skill in a subagent."},
		{Key: "agent", Help: "The type of subagent for `context: fork`."},
		{Key: "background", Shape: Switch, Help: "Whether the skill runs in the background."},
		{Key: "hooks", Shape: Mapping, Help: "Hook configuration for the skill."},
		{Key: "paths", Shape: TextOrList, Help: "Globs. The skill is listed only once a matching file has been read."},
		{Key: "shell", Values: []string{"bash", "powershell"}, Help: "The shell for the body's load-time commands."},
	},
	BuiltIns: []string{
		"add-dir", "agents", "batch", "claude-api", "clear", "code-review", "compact", "config", "context", "cost", "debug", "doctor",
		"exit", "export", "help", "hooks", "init", "insights", "login", "logout", "loop", "mcp", "memory", "model", "permissions", "plan",
		"plugin", "rename", "resume", "review", "rewind", "security-review", "simplify", "skills", "status", "tasks", "update-config", "usage",
	},
	Budgets: []Budget{
		{Case: "1M context", Unit: "characters", Limit: 30000, Reserved: 6450, Effect: "drops the descriptions that do not fit", cost: claudeCost},
		{Case: "200k context", Unit: "characters", Limit: 8000, Reserved: 6450, Effect: "drops the descriptions that do not fit", cost: claudeCost},
	},
	fence: fence{boms: 1, opens: firstLine(withBlanks), closes: func(rest string) (source.Span, bool) {
		i := strings.Index(rest, "---")
		return source.Range(i, 3), i >= 0
	}},
	dialect: dialect{refuses: frontmatter.UnindentedWrap | frontmatter.GluedComment, accepts: npmYAML.accepts, merges: true},
	repair:  claudeRepair,
	verdict: claudeVerdict,
}

// claudeRepair first leaves the values of CRLF lines alone. If that is not enough it quotes
// them too, unless one of them might have been meant as YAML.
func claudeRepair(r *reading) string {
	yaml := r.yaml
	if strings.HasSuffix(r.text[:len(r.text)-len(r.body)], "\r\n---") {
		yaml += "\r"
	}
	var first, second []string
	declines := false
	for line := range strings.SplitSeq(yaml, "\n") {
		content := strings.TrimLeft(line, "\t")
		line = strings.Repeat("  ", len(line)-len(content)) + content
		quoted := line
		if key, value, ok := claudeQuotable(strings.TrimSuffix(line, "\r")); ok {
			quoted = key + ": " + singleQuoted(value)
			if declines = declines || strings.HasSuffix(line, "\r") && resemblesYAML().MatchString(value); !strings.HasSuffix(line, "\r") {
				line = quoted
			}
		}
		first, second = append(first, line), append(second, quoted)
	}
	if r.parse(strings.Join(first, "\n")); declines || !r.broken {
		second = first
	}
	return strings.Join(second, "\n")
}

var resemblesYAML = search.Pattern(`^(?:[|>&!"'#]|\*\w|\{[^{]|\[[^\[*]*$)|\s#`)

func claudeQuotable(line string) (key, value string, ok bool) {
	key, rest, _ := strings.Cut(line, ":")
	value = strings.TrimLeft(rest, " \t")
	if !consistsOf(key, "_-") || value == "" || value == rest || sameQuoteAtBothEnds(value) ||
		!strings.Contains(value, ": ") && !strings.ContainsAny(value, "{}[]*&#!|>%@`") {
		return "", "", false
	}
	if strings.ContainsAny(value[:1], `["'`) {
		d := frontmatter.Parse(value)
		return key, value, d.Quirks&frontmatter.GluedComment != 0 || !d.Root.Is(frontmatter.List, frontmatter.String)
	}
	return key, value, true
}

// Truth reads a switch as Claude Code does, which is the most lenient. ok is false for anything else.
func Truth(v *frontmatter.Value) (on, ok bool) {
	word := strings.ToLower(strings.TrimSpace(v.Scalar()))
	on = slices.Contains([]string{"true", "yes", "on", "1"}, word)
	return on, on || slices.Contains([]string{"false", "no", "off", "0"}, word)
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
	v := loaded(r.Folder, trimJS(jsString(r.fields.Get("description"))))
	cutShort := r.found && !strings.HasSuffix(r.text[:len(r.text)-len(r.body)], "\n---")
	if v.Description == "" {
		v.Description = claudeFallback(r.body)
		switch {
		case !r.found || cutShort:
			v.lose(Replaced, CauseFence, "it misses the frontmatter and shows a line of the file")
		case r.broken:
			v.lose(Replaced, CauseYAML, "it drops every field and shows a line of the body")
		default:
			v.lose(Replaced, CauseField("description"), "it finds no description and shows a line of the body")
		}
	} else if cutShort && len(r.yaml) < r.Frontmatter.YAML.End-r.Frontmatter.YAML.Start {
		v.lose(Cut, CauseFence, "it ends the frontmatter at the first `---`")
	}
	if off, _ := Truth(r.fields.Get("disable-model-invocation")); off {
		v.hide("`disable-model-invocation` is on")
	} else if waitsForPaths(r.fields.Get("paths")) {
		v.hide("it is listed only once a file that matches `paths` is read")
	}
	longest := "description"
	if when := strings.TrimSpace(strings.Join(jsStrings(r.fields.Get("when_to_use")), ",")); when != "" && !v.Hidden {
		v.Description, longest = v.Description+" - "+when, "when_to_use"
	}
	v.Description = strings.TrimSpace(spaceForRuns(claudeEscapes(v.Description), isInvisible))
	if strings.ContainsAny(v.Description, "<>") {
		v.Description = strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(v.Description)
	}
	if len(v.Description) > 1536 && chars.UTF16Len(v.Description) > 1536 {
		v.Description = headUTF16(v.Description, 1535) + "…"
		v.lose(Cut, CauseField(longest), "it cuts the text at 1,536 characters")
	}
	return v
}

var claudeEscapes = withoutEscapes(`[ -/]*[0-~]`)

// jsString is a scalar as JavaScript prints it, so that 1.10 becomes 1.1.
func jsString(v *frontmatter.Value) string {
	if number, err := strconv.ParseFloat(v.Scalar(), 64); v.Is(frontmatter.Number) && err == nil {
		return strconv.FormatFloat(number, 'f', -1, 64)
	} else if v.Is(frontmatter.Bool) {
		return strings.ToLower(v.Text)
	}
	return v.Scalar()
}

func jsStrings(v *frontmatter.Value) []string {
	if !v.Is(frontmatter.List) {
		return []string{jsString(v)}
	}
	var items []string
	for _, item := range v.Items {
		items = append(items, jsString(item))
	}
	return items
}

func waitsForPaths(paths *frontmatter.Value) bool {
	if !paths.Is(frontmatter.String, frontmatter.List) {
		return false
	}
	return slices.ContainsFunc(strings.Split(strings.Join(jsStrings(paths), ","), ","), func(glob string) bool {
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
func claudeCost(name, description string) int {
	cost := len(name) + len("- : \n")
	for _, r := range description {
		if cost++; r > 0x1000 && (width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth) {
			cost++
		}
	}
	return cost
}
